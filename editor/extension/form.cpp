#include "editor/extension/form.h"

#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"
#include "engine/scene/value_edits.h"
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

namespace diorama {
namespace {

constexpr const char* kParametersKey = "parameters";

} // namespace

/// One made-up entity that holds the values.
class Form::Source final : public EntitySource {
public:
    Source(Form& form, CurrentSource& scene) : form_(form), scene_(scene) {}

    Value values() const { return entity_.components[kParametersKey]; }
    Value shownValues() const { return authored({}).components[kParametersKey]; }
    void setValues(const Value& values) {
        entity_.set(componentPath(kParametersKey), values.isObject() ? values : Value::object({}));
    }

    const World& world() const override { return scene_->world(); }
    SceneEntity authored(std::string_view /*id*/) const override { return shown_.value_or(entity_); }
    Diagnostics problems(std::size_t /*located*/) const override { return {}; }
    Diagnostics problemsOf(std::string_view /*id*/) const override { return {}; }
    std::string newId() override { return scene_->newId(); }

    Result<std::string> adoptFile(const fs::path& file, const AssetKind& kind, Gesture /*gesture*/) override {
        return scene_->adoptFile(file, kind, Gesture::None);
    }

    Result<void> submit(Change change) override {
        entity_ = edited(change.edits);
        shown_.reset();
        show();
        Q_EMIT form_.committed();
        return {};
    }

    void preview(const Edits& edits) override {
        if (std::exchange(shown_, edits.empty() ? std::nullopt : std::optional(edited(edits))) != shown_) {
            show();
        }
    }

private:
    SceneEntity edited(const Edits& edits) const {
        SceneEntity entity = entity_;
        for (const Edit& edit : edits) {
            applyValueEdit(entity, edit);
        }
        return entity;
    }

    void show() {
        form_.refresh();
        Q_EMIT form_.shown(shownValues());
    }

    Form& form_;
    CurrentSource& scene_;
    SceneEntity entity_{.id = kParametersKey};
    std::optional<SceneEntity> shown_;
};

Value withDefaults(const Fields& fields, const Value& written) {
    std::vector<Member> members;
    for (const Field& field : fields) {
        members.push_back(
            {field.name, field.encode(field.decode(written[field.name]).value_or(field.initial))});
    }
    return Value::object(std::move(members));
}

glm::vec3 vectorIn(const Value& list) {
    const std::span<const Value> lanes = list.items();
    return lanes.size() == 3 ? glm::dvec3(lanes[0].number(), lanes[1].number(), lanes[2].number())
                             : glm::dvec3(0);
}

Form::Form(CurrentSource& scene, const EditorFeature& features, Fields fields, const Value& values,
           Layout layout)
    : fields_(std::move(fields)), entities_{kParametersKey}, source_(std::make_unique<Source>(*this, scene)) {
    auto* rows =
        new QBoxLayout(layout == Layout::Rows ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, this);
    rows->setContentsMargins({});
    rows->setSpacing(layout == Layout::Rows ? 4 : 12);

    for (const Field& field : fields_) {
        addRow(field, features, layout);
    }
    setValues(values);
}

Form::~Form() {
    // An editor that loses the focus as it ends still hands over what was typed.
    for (const Row& row : std::exchange(rows_, {})) {
        blockSignals(true);
        delete row.widget;
    }
}

Value Form::values() const {
    return source_->values();
}

void Form::setValues(const Value& values) {
    source_->setValues(values);
    refresh();
}

void Form::addRow(const Field& field, const EditorFeature& features, Layout layout) {
    const FieldBinding binding{*source_, entities_, fieldPath(kParametersKey, field.name), field, features};
    Row& row = rows_.emplace_back(Row{nullptr, theme::label({}), makeFieldEditor(binding), nullptr});
    if (layout == Layout::Rows) {
        row.revert = makeRevertButton(binding, tr("Revert to the default (Ctrl+R)"));
    }
    row.widget = labelledRow(*row.editor, *row.label, row.revert);

    if (layout == Layout::OneLine) {
        row.label->setText(titleOf(field.name));
        row.label->setWordWrap(false);
        row.label->setFixedWidth(row.label->fontMetrics().horizontalAdvance(row.label->text()) + 6);
        row.editor->setMinimumWidth(field.type == FieldType::Float ? 64 : 0);
    }
    this->layout()->addWidget(row.widget);
}

void Form::refresh() {
    const Value written = source_->shownValues();
    const Value all = withDefaults(fields_, written);
    for (const Row& row : rows_) {
        const Field& field = row.editor->field();
        row.widget->setVisible(!field.onlyIf ||
                               std::ranges::count(field.onlyIf->values, all[field.onlyIf->field]) > 0);
        row.editor->refresh();

        if (row.revert != nullptr) {
            theme::setRole(*row.label, written[field.name].isNull() ? "dim" : "");
            row.revert->setHidden(written[field.name].isNull());
        }
    }
}

namespace {

/// As large as its form, up to what the screen has room for.
class FormScroller final : public QScrollArea {
public:
    explicit FormScroller(QWidget* form) {
        setFocusPolicy(Qt::NoFocus);
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setWidgetResizable(true);
        setWidget(form);
    }

    QSize sizeHint() const override {
        const QSize wanted = widget()->sizeHint();
        const int room = screen()->availableSize().height() * 3 / 4;
        return wanted.height() <= room
                   ? wanted
                   : QSize(wanted.width() + verticalScrollBar()->sizeHint().width(), room);
    }

    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (watched == widget() && event->type() == QEvent::LayoutRequest) {
            updateGeometry();
        }
        return QScrollArea::eventFilter(watched, event);
    }
};

} // namespace

bool askWithForm(QWidget& window, const FormQuestion& question, CurrentSource& scene,
                 const EditorFeature& features, Value& values) {
    QDialog dialog(&window);
    dialog.setWindowTitle(question.title);
    auto* column = new QVBoxLayout(&dialog);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(360);
    if (!question.help.isEmpty()) {
        column->addWidget(theme::label(question.help));
    }

    auto* form = new Form(scene, features, question.fields, values);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(question.button, QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        finishTyping(dialog);
        dialog.accept();
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    column->addWidget(new FormScroller(form));
    column->addSpacing(6);
    column->addWidget(buttons);

    if (question.preview) {
        const auto preview = [&](const Value& tried) {
            question.preview(withDefaults(question.fields, tried));
        };
        QObject::connect(form, &Form::shown, &dialog, preview);
        preview(values);

        // Aside, so that the viewport can be seen.
        dialog.move(window.mapToGlobal(QPoint(window.width() - dialog.sizeHint().width() - 12, 110)));
    }

    // So that typing replaces the first value, rather than going in front of it.
    if (auto* first = form->findChildren<TextField*>().value(0)) {
        first->selectAll();
    }

    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    if (isAccepted) {
        values = form->values();
    }
    return isAccepted;
}

} // namespace diorama
