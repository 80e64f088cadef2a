#pragma once

#include "editor/source/operations.h"

#include <QWidget>

namespace diorama {

/// One field of the entities that are shown, as an editor sees it.
struct FieldBinding {
    EntitySource& source;
    /// Those of its card. The last one is current.
    const Ids& entities;
    Path path;
    const Field& field;

    /// The default stands in for a value that the field can't take.
    Value valueOf(const std::string& entity) const;
    /// Whether they have different values.
    bool isMixed() const;
    /// The current entity's.
    Value value() const { return valueOf(entities.back()); }

    /// Null reverts it to the default.
    Result<void> set(const Value& value) const;

    /// Shows values without recording them, in place of the last that were shown so.
    void preview(const ValueFor& valueFor) const;
};

/// Shows and changes one field.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    explicit FieldEditor(FieldBinding binding);

    virtual void refresh() = 0;
    const Field& field() const { return binding_.field; }

protected:
    const FieldBinding& binding() const { return binding_; }

    /// The value, or null if it is mixed.
    Value shownValue() const { return binding_.isMixed() ? Value() : binding_.value(); }
    /// What an empty box means.
    QString placeholder() const;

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
