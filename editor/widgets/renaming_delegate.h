#pragma once

#include <QStyledItemDelegate>

namespace diorama {

/// A view writes an item's name into its editor again whenever anything about the item changes, such as its
/// icon. This leaves what the user is typing alone.
class RenamingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {

        if (!editor->property("hasName").toBool()) {
            editor->setProperty("hasName", true);
            QStyledItemDelegate::setEditorData(editor, index);
        }
    }
};

} // namespace diorama
