#include "editor/extension/field_editor.h"

#include "editor/commands/value_operations.h"
#include "editor/extension/editor_feature.h"
#include "editor/extension/nested_binding.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QShortcut>
#include <QToolButton>

namespace diorama {

namespace {

constexpr int kLabelWidth = 84;

/// Labels wrap between words, so only a word that is too long by itself is cut.
QString fitted(const QString& label, const QFontMetrics& metrics) {
    QStringList words = label.split(' ');
    for (QString& word : words) {
        word = metrics.elidedText(word, Qt::ElideRight, kLabelWidth);
    }
    return words.join(' ');
}

QString tipOf(const Field& field) {
    QStringList lines{"<b>" + toQt(field.name) + "</b>" +
                      (field.unit.empty() ? "" : " (" + toQt(field.unit).toHtmlEscaped() + ")")};
    if (!field.help.empty()) {
        lines << toQt(field.help).toHtmlEscaped();
    }

    if (field.min && field.max) {
        lines << FieldEditor::tr("From %1 to %2").arg(*field.min).arg(*field.max);
    } else if (field.min || field.max) {
        lines << (field.min ? FieldEditor::tr("At least %1").arg(*field.min)
                            : FieldEditor::tr("At most %1").arg(*field.max));
    }
    return lines.join("<br>");
}

} // namespace

FieldBinding FieldBinding::part(const std::string& step) const {
    return {source,    entities, path / step,    *field.part(step), features, root != nullptr ? root : &field,
            depth + 1, itemKeys, representatives};
}

Path FieldBinding::pathOf(const std::string& entity) const {
    Path own = path;
    if (itemKeys != nullptr && itemKeys->contains(entity)) {
        own.at(2) = itemKeys->at(entity);
    }
    return own;
}

bool FieldBinding::isMixed() const {
    const auto meaningOf = [&](const std::string& entity) { return *field.decode(valueOf(entity)); };
    const FieldValue current = meaningOf(entities.back());
    return std::ranges::any_of(compared(),
                               [&](const std::string& entity) { return meaningOf(entity) != current; });
}

Value FieldBinding::valueOf(const std::string& entity) const {
    const Value written = nestedValueOf(*this, entity).get();
    return !written.isNull() && field.decode(written) ? written : field.encode(field.initial);
}

Result<void> FieldBinding::set(const Value& value, Gesture gesture) const {
    return setEach([&](const std::string& /*entity*/) { return value; }, gesture);
}

Result<void> FieldBinding::setEach(const ValueFor& valueFor, Gesture gesture) const {
    if (depth == 0 && (itemKeys == nullptr || entities.size() == 1) && source.world().find(entities.back())) {
        return ValueOperations(source).setEach(entities, path, valueFor, gesture);
    }

    source.preview({});
    Change change{
        FieldEditor::tr("Set %1 of %2").arg(toQt(pathText(path)), subjectText(source.world(), entities)),
        {},
        gesture};
    for (const std::string& entity : entities) {
        const Value value = valueFor(entity);
        if (const auto decoded = field.decode(value); !decoded) {
            return failure("{}", decoded.error().explanation());
        }
        change.edits.push_back(nestedValueOf(*this, entity).set(value));
    }
    return source.submit(std::move(change));
}

void FieldBinding::preview(const ValueFor& valueFor) const {
    source.preview({});

    Edits edits;
    for (const std::string& entity : entities) {
        edits.push_back(nestedValueOf(*this, entity).set(valueFor(entity)));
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
    for (const FieldEditorType& type : binding.features.fieldEditors | std::views::reverse) {
        if (type.suits(binding)) {
            return type.make(binding);
        }
    }
    throw std::logic_error("no editor suits the field " + binding.field.name);
}

QWidget* labelledRow(FieldEditor& editor, QLabel& label, QWidget* trailing) {
    label.setText(titleOf(editor.field().name));
    label.setToolTip(tipOf(editor.field()));

    auto* row = new QWidget;
    auto* column = new QVBoxLayout(row);
    auto* line = new QHBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(line);
    line->setSpacing(2);

    if (editor.isWide()) {
        label.setMinimumHeight(22);
        line->addWidget(&label, 1);
        editor.setContentsMargins(
            0, 0, trailing != nullptr ? trailing->sizeHint().width() + line->spacing() : 0, 0);
        column->addWidget(&editor);
    } else {
        label.setFixedWidth(kLabelWidth);
        label.setText(fitted(label.text(), label.fontMetrics()));
        line->addWidget(&label);
        line->addWidget(&editor, 1);
    }
    if (trailing != nullptr) {
        line->addWidget(trailing);
    }
    return row;
}

QWidget* makeRevertButton(const FieldBinding& binding, const QString& tip) {
    QToolButton* button = theme::iconButton("revert", tip);
    QSizePolicy keepsItsPlace = button->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    button->setSizePolicy(keepsItsPlace);
    button->setFocusPolicy(Qt::NoFocus);
    button->setObjectName(toQt(pathText(binding.path)) + ".revert");
    QObject::connect(button, &QToolButton::clicked, button, [binding] { binding.set({}); });
    return button;
}

} // namespace diorama
