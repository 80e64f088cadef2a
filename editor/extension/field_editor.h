#pragma once

#include "editor/model/entity_source.h"
#include <QWidget>

class QLabel;

namespace diorama {

struct EditorFeature;

/// One field of the entities that are shown, as an editor sees it.
struct FieldBinding {
    EntitySource& source;
    /// Those of its card. The last one is current.
    const Ids& entities;
    Path path;
    const Field& field;
    const EditorFeature& features;

    /// For a part of a nested field: that field, and how many of the path's steps lie within it.
    const Field* root = nullptr;
    std::size_t depth = 0;

    /// For a field of a list's item, such as a script: the key that this item has in each entity.
    const IdMap<std::string>* itemKeys = nullptr;

    /// If it is set, these few of the entities differ in every way in which all of them do.
    const Ids* representatives = nullptr;

    /// Those to look at for whether values differ.
    const Ids& compared() const { return representatives != nullptr ? *representatives : entities; }

    Path pathOf(const std::string& entity) const;

    using ValueFor = std::function<Value(const std::string& entity)>;

    /// A record's member, or a list's item by its index.
    FieldBinding part(const std::string& step) const;

    /// The default stands in for a value that the field can't take.
    Value valueOf(const std::string& entity) const;
    /// Whether they have different values.
    bool isMixed() const;
    /// The current entity's.
    Value value() const { return valueOf(entities.back()); }

    /// Null reverts it to the default.
    Result<void> set(const Value& value, Gesture gesture = Gesture::None) const;
    Result<void> setEach(const ValueFor& valueFor, Gesture gesture = Gesture::None) const;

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

    /// Whether it needs the whole width, below its label.
    virtual bool isWide() const { return false; }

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

/// The last of the features' editors that suits.
FieldEditor* makeFieldEditor(const FieldBinding& binding);

/// The editor with a label that explains its field: beside it, or above one that is wide. `trailing` ends the
/// label's line.
QWidget* labelledRow(FieldEditor& editor, QLabel& label, QWidget* trailing = nullptr);

/// It keeps its place while it is hidden.
QWidget* makeRevertButton(const FieldBinding& binding, const QString& tip);

} // namespace diorama
