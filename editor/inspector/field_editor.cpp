#include "editor/inspector/field_editor.h"

#include "editor/source/operations.h"
#include "editor/widgets/chooser.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QShortcut>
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

} // namespace

bool FieldBinding::isMixed() const {
    const auto meaningOf = [&](const std::string& entity) { return *field.decode(valueOf(entity)); };
    const FieldValue current = meaningOf(entities.back());
    return std::ranges::any_of(entities,
                               [&](const std::string& entity) { return meaningOf(entity) != current; });
}

Value FieldBinding::valueOf(const std::string& entity) const {
    const Value written = source.valueAt(entity, path).value;
    return !written.isNull() && field.decode(written) ? written : field.encode(field.initial);
}

Result<void> FieldBinding::set(const Value& value) const {
    return Operations(source).setField(entities, path, value);
}

void FieldBinding::preview(const ValueFor& valueFor) const {
    source.preview({});

    Edits edits;
    for (const std::string& entity : entities) {
        edits.emplace_back(SetValue{entity, path, valueFor(entity)});
    }
    source.preview(edits);
}

FieldEditor::FieldEditor(FieldBinding binding) : binding_(std::move(binding)) {
    setObjectName(toQt(pathText(binding_.path)));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(3);

    auto* revert = new QShortcut(Qt::CTRL | Qt::Key_R, this, [this] { binding_.set({}); });
    revert->setContext(Qt::WidgetWithChildrenShortcut);
}

QString FieldEditor::placeholder() const {
    return binding_.isMixed() ? tr("mixed") : toQt(field().whenUnset);
}

void FieldEditor::append(QWidget* widget, int stretch) {
    if (widget->accessibleName().isEmpty()) {
        widget->setAccessibleName(titleOf(binding_.path.at(1)) + ", " + titleOf(field().name));
    }
    static_cast<QHBoxLayout*>(layout())->addWidget(widget, stretch);
}

FieldEditor* makeFieldEditor(const FieldBinding& binding) {
    switch (binding.field.type) {
    case FieldType::Bool:
        return new FlagEditor(binding);
    case FieldType::Int:
    case FieldType::Float:
    case FieldType::Vec3:
    case FieldType::Vec4:
        return makeNumbersEditor(binding);
    case FieldType::Color:
        return makeColorEditor(binding);
    case FieldType::Enum:
        return new EnumEditor(binding);
    case FieldType::Asset:
        return makeAssetEditor(binding);
    case FieldType::Entity:
        return makeEntityEditor(binding);
    default:
        break;
    }
    return new TextEditor(binding);
}

} // namespace diorama
