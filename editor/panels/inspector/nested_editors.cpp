#include "editor/extension/nested_binding.h"
#include "editor/panels/inspector/field_editors.h"
#include "editor/panels/inspector/keys_preview.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"
#include <QBoxLayout>
#include <QLabel>
#include <QTimer>
#include <QToolButton>

namespace diorama {
namespace {

/// Rows are widgets, which are slow to make, so a long list shows so many more at a time.
constexpr std::size_t kItemsShownAtOnce = 25;

/// Only labels are indented, so that all boxes stand in one column.
constexpr int kIndent = 6;

QVBoxLayout* columnIn(QWidget* widget) {
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(3);
    return column;
}

class RecordEditor final : public FieldEditor {
public:
    /// A curve's point or a gradient's stop fits on one line.
    enum class Layout : bool { Rows, OneLine };

    RecordEditor(const FieldBinding& bound, Layout wanted) : FieldEditor(bound), layout_(wanted) {
        for (const Field& part : *field().parts) {
            editors_.push_back(makeFieldEditor(binding().part(part.name)));
        }

        if (layout_ == Layout::Rows) {
            layOutRows();
        } else {
            layOutLine();
        }
    }

    bool isWide() const override { return layout_ == Layout::Rows; }
    void refresh() override { std::ranges::for_each(editors_, &FieldEditor::refresh); }

private:
    void layOutRows() {
        QVBoxLayout* column = columnIn(add(new QWidget));
        for (FieldEditor* editor : editors_) {
            QLabel* label = theme::label({});
            label->setIndent(kIndent * static_cast<int>(std::min<std::size_t>(binding().depth + 1, 2)));
            column->addWidget(labelledRow(*editor, *label));
        }
    }

    void layOutLine() {
        for (FieldEditor* editor : editors_) {
            add(theme::label(titleOf(editor->field().name), "dim"), 0);
            add(editor, editor->field().type == FieldType::Color ? 2 : 1);
        }
    }

    Layout layout_;
    std::vector<FieldEditor*> editors_;
};

/// Of several entities, it shows as many items as they all have.
class ListEditor final : public FieldEditor {
public:
    explicit ListEditor(const FieldBinding& bound) : FieldEditor(bound) {
        QVBoxLayout* column = columnIn(add(new QWidget));
        if (field().type != FieldType::List) {
            column->addWidget(preview_ = new KeysPreview(field().type));
        }
        column->addLayout(items_);

        QToolButton* adder = button("add", "add", tr("Add an item"), [this] { addItem(); });
        more_ = button("more", "chevron-down", tr("Show more items"), [this] {
            mostShown_ += kItemsShownAtOnce;
            refresh();
        });
        auto* foot = new QHBoxLayout;
        foot->addWidget(count_, 1);
        foot->addWidget(more_);
        foot->addWidget(adder);
        column->addLayout(foot);
    }

    bool isWide() const override { return true; }

    void refresh() override {
        std::size_t fewest = SIZE_MAX;
        std::size_t most = 0;
        for (const std::string& entity : binding().compared()) {
            const std::size_t count = nestedValueOf(binding(), entity).get().items().size();
            fewest = std::min(fewest, count);
            most = std::max(most, count);
        }

        showRows(std::min(fewest, mostShown_));
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            rows_[index].down->setEnabled(index + 1 < fewest);
            rows_[index].editor->refresh();
        }

        more_->setVisible(rows_.size() < fewest);
        count_->setText(countText(fewest, most));
        if (preview_ != nullptr) {
            preview_->showKeys(std::get<Value>(field().decode(shownValue()).value_or(field().initial)));
        }
    }

private:
    struct Row {
        QWidget* widget;
        FieldEditor* editor;
        QToolButton* down;
    };

    QString countText(std::size_t fewest, std::size_t most) const {
        if (fewest < most) {
            return tr("They have from %1 to %2 items.").arg(fewest).arg(most);
        }
        if (rows_.size() < most) {
            return tr("Showing %1 of %2 items.").arg(rows_.size()).arg(most);
        }
        return most == 0 ? tr("No items") : QString();
    }

    QToolButton* button(const QString& name, const char* icon, const QString& tip,
                        const std::function<void()>& act) {
        QToolButton* made = theme::iconButton(icon, tip);
        made->setObjectName(objectName() + '.' + name);
        connect(made, &QToolButton::clicked, this, act);
        return made;
    }

    void showRows(std::size_t count) {
        // A row may hold the very button whose click removes it.
        for (; rows_.size() > count; rows_.pop_back()) {
            rows_.back().widget->hide();
            rows_.back().widget->deleteLater();
        }
        while (rows_.size() < count) {
            rows_.push_back(makeRow(rows_.size()));
            items_->addWidget(rows_.back().widget);
            rows_.back().widget->show();
        }
    }

    Row makeRow(std::size_t index) {
        const QString step = QString::number(index);
        const auto swapping = [this](std::size_t first) {
            return [this, first] {
                change(tr("Reorder %1"), [&](const NestedValue& list) { return list.swapWithNext(first); });
            };
        };
        const auto removing = [this, index] {
            change(tr("Remove from %1"), [&](const NestedValue& list) { return list.remove(index); });
        };

        QToolButton* up = button(step + ".up", "chevron-up", tr("Move up"), swapping(index - 1));
        const FieldBinding item = binding().part(step.toStdString());
        const Row row{new QWidget,
                      preview_ != nullptr ? new RecordEditor(item, RecordEditor::Layout::OneLine)
                                          : makeFieldEditor(item),
                      button(step + ".down", "chevron-down", tr("Move down"), swapping(index))};
        up->setEnabled(index > 0);

        QVBoxLayout* column = columnIn(row.widget);
        auto* line = new QHBoxLayout;
        line->setSpacing(2);
        column->addLayout(line);

        QLabel* number = theme::label(QString::number(index + 1), "dim");
        number->setIndent(kIndent);
        number->setMinimumWidth(24);
        line->addWidget(number);
        if (row.editor->isWide()) {
            line->addStretch();
            column->addWidget(row.editor);
        } else {
            line->addWidget(row.editor, 1);
        }

        for (QToolButton* each : {up, row.down, button(step + ".remove", "close", tr("Remove"), removing)}) {
            line->addWidget(each);
        }

        // The keys of a curve are in the order of their times, whatever the list's.
        up->setVisible(preview_ == nullptr);
        row.down->setVisible(preview_ == nullptr);
        return row;
    }

    void addItem() {
        const std::string key = ValueOperations(binding().source).newItemKey();
        change(tr("Add to %1"), [&](const NestedValue& list) {
            const Field& item = field().item();
            const Value keys = list.get();
            if (preview_ != nullptr && !keys.items().empty()) {
                const Value last = std::ranges::max(keys.items(), {},
                                                    [](const Value& each) { return each["time"].number(); });
                return list.add(last.with("time", last["time"].number() + 1), key);
            }
            return list.add(item.type == FieldType::Record ? Value::object({}) : item.encode(item.initial),
                            key);
        });
        mostShown_ = std::max(mostShown_, rows_.size() + 1);

        // Later, since its row may be yet to come.
        QTimer::singleShot(0, this, [this] {
            if (auto* text = rows_.empty() ? nullptr : rows_.back().editor->findChild<TextField*>();
                text != nullptr && text->text().isEmpty()) {
                text->setFocus();
            }
        });
    }

    void change(const QString& label, const std::function<Edit(const NestedValue&)>& editOf) const {
        finishTyping(*window());
        Change made{label.arg(toQt(pathText(binding().path)))};
        for (const std::string& entity : binding().entities) {
            made.edits.push_back(editOf(nestedValueOf(binding(), entity)));
        }
        binding().source.submit(std::move(made));
    }

    KeysPreview* preview_ = nullptr;
    QVBoxLayout* items_ = new QVBoxLayout;
    QLabel* count_ = theme::label({}, "dim");
    QToolButton* more_ = nullptr;
    std::vector<Row> rows_;
    std::size_t mostShown_ = kItemsShownAtOnce;
};

} // namespace

FieldEditor* makeListEditor(const FieldBinding& binding) {
    return new ListEditor(binding);
}

FieldEditor* makeRecordEditor(const FieldBinding& binding) {
    return new RecordEditor(binding, RecordEditor::Layout::Rows);
}

} // namespace diorama
