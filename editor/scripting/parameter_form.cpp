#include "editor/scripting/parameter_form.h"

#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"
#include "engine/scene/value_edits.h"
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

namespace diorama {
namespace {

constexpr const char* kParametersKey = "parameters";

/// One made-up entity that holds the values, in the scene's World, whose entities and files can be chosen.
class FormSource final : public EntitySource {
public:
    FormSource(EntitySource& scene, const Value& values) : scene_(scene) {
        entity_.set(componentPath(kParametersKey), values);
    }

    Value values() const { return entity_.components[kParametersKey]; }

    const World& world() const override { return scene_.world(); }
    SceneEntity authored(std::string_view /*id*/) const override { return shown_.value_or(entity_); }
    Diagnostics problems(std::size_t /*located*/) const override { return {}; }
    Diagnostics problemsOf(std::string_view /*id*/) const override { return {}; }
    std::string newId() override { return scene_.newId(); }

    Result<std::string> adoptFile(const fs::path& file, const AssetKind& kind, Gesture /*gesture*/) override {
        return scene_.adoptFile(file, kind, Gesture::None);
    }

    Result<void> submit(Change change) override {
        entity_ = edited(change.edits);
        preview({});
        return {};
    }

    void preview(const Edits& edits) override {
        shown_ = edits.empty() ? std::nullopt : std::optional(edited(edits));
        Q_EMIT refreshed();
    }

private:
    SceneEntity edited(const Edits& edits) const {
        SceneEntity entity = entity_;
        for (const Edit& edit : edits) {
            applyValueEdit(entity, edit);
        }
        return entity;
    }

    EntitySource& scene_;
    SceneEntity entity_{.id = kParametersKey};
    std::optional<SceneEntity> shown_;
};

} // namespace

bool askForParameters(QWidget& window, const QString& title, const QString& help, const Fields& fields,
                      EntitySource& scene, const EditorFeature& features, Value& values) {
    FormSource source(scene, values);
    const Ids entities{kParametersKey};

    QDialog dialog(&window);
    dialog.setWindowTitle(title);
    auto* column = new QVBoxLayout(&dialog);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(360);
    if (!help.isEmpty()) {
        column->addWidget(theme::label(help));
    }

    for (const Field& field : fields) {
        FieldEditor* editor =
            makeFieldEditor({source, entities, fieldPath(kParametersKey, field.name), field, features});
        column->addWidget(labelledRow(*editor, *theme::label({})));
        QObject::connect(&source, &EntitySource::refreshed, editor, &FieldEditor::refresh);
        editor->refresh();
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(QDialog::tr("&Run"), QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        finishTyping(dialog);
        dialog.accept();
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    column->addSpacing(6);
    column->addWidget(buttons);

    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    if (isAccepted) {
        values = source.values();
    }
    return isAccepted;
}

} // namespace diorama
