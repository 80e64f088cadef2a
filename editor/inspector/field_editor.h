#pragma once

#include "editor/source/entity_source.h"

#include <QWidget>

namespace diorama {

/// One field of one entity, as an editor sees it.
struct FieldBinding {
    EntitySource& source;
    std::string entity;
    Path path;
    const Field& field;

    /// The default stands in for a value that the field can't take.
    Value value() const;

    /// Null reverts it to the default.
    Result<void> set(const Value& value, Gesture gesture = Gesture::None) const;
};

/// Shows and changes one field.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    explicit FieldEditor(FieldBinding binding);

    virtual void refresh() = 0;

protected:
    const FieldBinding& binding() const { return binding_; }
    const Field& field() const { return binding_.field; }

    /// Puts a widget at the end of the row.
    template <class Widget>
    Widget* add(Widget* widget, int stretch = 1) {
        append(widget, stretch);
        return widget;
    }

private:
    void append(QWidget* widget, int stretch);

    FieldBinding binding_;
};

/// The editor that suits the field's type.
FieldEditor* makeFieldEditor(const FieldBinding& binding);

FieldEditor* makeNumbersEditor(const FieldBinding& binding);
FieldEditor* makeColorEditor(const FieldBinding& binding);
FieldEditor* makeAssetEditor(const FieldBinding& binding);
FieldEditor* makeEntityEditor(const FieldBinding& binding);

} // namespace diorama
