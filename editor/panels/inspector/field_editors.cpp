#include "editor/panels/inspector/field_editors.h"

#include "editor/widgets/chooser.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"
#include "serialization/json/json_reader.h"
#include "serialization/json/json_writer.h"
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <QWheelEvent>

namespace diorama {
namespace {

class FlagEditor final : public FieldEditor {
public:
    explicit FlagEditor(const FieldBinding& bound) : FieldEditor(bound) {
        theme::setRole(*box_, "dim");
        connect(box_, &QCheckBox::clicked, this, [this](bool checked) { binding().set(checked); });
    }

    void refresh() override {
        const Value value = shownValue();
        theme::showFlag(*box_, binding().isMixed() ? std::nullopt : std::optional(value.flag()));
        box_->setText(value.isNull() ? placeholder() : QString());
    }

private:
    QCheckBox* box_ = add(new QCheckBox);
};

/// Scrolling the inspector must not change the values that pass under the pointer.
class SteadyComboBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class EnumEditor final : public FieldEditor {
public:
    explicit EnumEditor(const FieldBinding& bound) : FieldEditor(bound) {
        box_->setFocusPolicy(Qt::StrongFocus);

        for (const std::string& choice : field().choices) {
            box_->addItem(titleOf(choice), toQt(choice));
        }
        connect(box_, &QComboBox::activated, this,
                [this](int index) { binding().set(field().choices[index]); });
    }

    void refresh() override {
        box_->setPlaceholderText(placeholder());
        box_->setCurrentIndex(box_->findData(toQt(shownValue().text())));
    }

private:
    QComboBox* box_ = add(new SteadyComboBox);
};

class TextEditor final : public FieldEditor {
public:
    explicit TextEditor(const FieldBinding& bound) : FieldEditor(bound) {

        connect(line_, &TextField::committed, this,
                [this](const QString& text) { take(text.toStdString()); });

        if (field().options) {
            connect(add(theme::iconButton("chevron-down", tr("Choose from those that exist")), 0),
                    &QToolButton::clicked, this, [this] { choose(); });
        }
    }

    void refresh() override {
        line_->setPlaceholderText(placeholder());
        line_->showText(toQt(shownValue().text()));
    }

private:
    void take(const std::string& text) const {
        binding().set(text.empty() && !field().whenUnset.empty() ? Value() : Value(text));
    }

    void choose() {
        const World& world = binding().source.world();
        const auto search =
            [names = field().options(world, world.find(binding().entities.back()))](const QString& words) {
                std::vector<Choice> choices;
                for (const std::string& name : names) {
                    if (choices.size() < kMostChoices && toQt(name).contains(words, Qt::CaseInsensitive)) {
                        choices.push_back({name, toQt(name)});
                    }
                }
                return choices;
            };
        connect(new Chooser(this, tr("Search"), search), &Chooser::chosen, this,
                [this](const std::string& name) { take(name); });
    }

    TextField* line_ = add(new TextField);
};

/// Shows how many tiles a painted field has. Reverting it clears them.
class PackedEditor final : public FieldEditor {
public:
    explicit PackedEditor(const FieldBinding& bound) : FieldEditor(bound) {}

    void refresh() override {
        const std::size_t count = binding().value().members().size();
        const QString tiles = count == 1 ? tr("1 tile") : tr("%1 tiles").arg(count);
        label_->setText(count == 0 ? tr("Untouched") : tiles);
    }

private:
    QLabel* label_ = add(theme::label({}, "dim"));
};

/// Data of any shape, as one line of JSON.
class TableEditor final : public FieldEditor {
public:
    explicit TableEditor(const FieldBinding& bound) : FieldEditor(bound) {
        connect(line_, &TextField::committed, this, [this](const QString& text) {
            Diagnostics problems;
            const std::optional<Value> value =
                text.trimmed().isEmpty() ? Value() : readJson(SourceMap("", text.toStdString()), problems);
            if (value) {
                binding().set(*value);
            } else {
                Q_EMIT binding().source.notice(
                    tr("That is not JSON: %1").arg(toQt(problems.front().explanation())));
            }
        });
    }

    void refresh() override {
        std::string json;
        if (!binding().isMixed()) {
            appendJson(json, binding().value());
        }
        line_->setPlaceholderText(placeholder());
        line_->showText(toQt(json));
    }

private:
    TextField* line_ = add(new TextField);
};

template <class Editor>
FieldEditor* makeEditor(const FieldBinding& binding) {
    return new Editor(binding);
}

} // namespace

void addFieldEditors(EditorFeature& feature) {
    const auto add = [&](const std::vector<FieldType>& types, FieldEditor* (*make)(const FieldBinding&)) {
        const auto suits = [types](const FieldBinding& binding) {
            return std::ranges::count(types, binding.field.type) > 0;
        };
        feature.fieldEditors.push_back({suits, make});
    };

    add({FieldType::Bool}, makeEditor<FlagEditor>);
    add({FieldType::Int, FieldType::Float, FieldType::Vec2, FieldType::Vec3, FieldType::Vec4},
        makeNumbersEditor);
    add({FieldType::Color}, makeColorEditor);
    add({FieldType::Enum}, makeEditor<EnumEditor>);
    add({FieldType::Text}, makeEditor<TextEditor>);
    add({FieldType::Asset}, makeAssetEditor);
    add({FieldType::Entity}, makeEntityEditor);
    add({FieldType::List, FieldType::Curve, FieldType::Gradient}, makeListEditor);
    add({FieldType::Record}, makeRecordEditor);
    add({FieldType::Table, FieldType::Group}, makeEditor<TableEditor>);
    feature.fieldEditors.push_back(
        {[](const FieldBinding& binding) { return binding.field.isPacked; }, makeEditor<PackedEditor>});
}

} // namespace diorama
