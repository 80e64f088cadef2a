#include "editor/project/keep_changes.h"

#include "editor/model/text.h"
#include "editor/widgets/questions.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <algorithm>
#include <map>

namespace diorama {
namespace {

constexpr int kDiscarded = QDialog::Accepted + 1;

Edits ownEditsOf(const MadeChange& change, const Scene& scene, const World& world) {
    return change.editsOnto(world.schema(), [&](const std::string& id) {
        return world.prefabs().find(scene, id).value_or(SceneEntity());
    });
}

/// An edit of a list holds all of it, so it would bring whatever a script has done to the list too.
bool editsAScriptsList(const MadeChange& change, const Scene& scene, const World& world) {
    return std::ranges::any_of(change.replaced, [&](const Edit& edit) {
        const auto& before = std::get<SetValue>(edit);
        const SceneEntity written = world.prefabs().find(scene, before.id).value_or(SceneEntity());
        const std::shared_ptr<const Field> field = world.fieldAt(before.path, written.components);
        return field && field->isList() &&
               field->decode(before.value.value_or(Value())) !=
                   field->decode(written.get(before.path).value_or(Value()));
    });
}

/// Applies a change to a copy of the scene, and gives its edits. Nothing if it doesn't fit there.
std::optional<Edits> fitTo(Scene& copy, const World& world, Edits edits) {
    // A sibling that was spawned during play can no longer mark a place.
    const auto forgetIfMisplaced = [&](std::string& before, const std::string& parent) {
        const Scene::Node sibling = copy.nodeOf(before);
        if (sibling == Tree::kTop || copy.at(copy.tree().parent(sibling)).id != instanceIdOf(parent)) {
            before.clear();
        }
    };

    for (Edit& edit : edits) {
        const PathView path = pathOf(edit);
        const ComponentType* type = path.size() > 3 ? world.schema().authored(path[1]) : nullptr;

        if (auto* insert = std::get_if<InsertEntity>(&edit)) {
            forgetIfMisplaced(insert->before, insert->subtree.front().parent);
        } else if (auto* move = std::get_if<MoveEntity>(&edit)) {
            forgetIfMisplaced(move->before, move->parent);
        } else if (type != nullptr && type->isList() &&
                   !world.prefabs().find(copy, subjectOf(edit)).value_or(SceneEntity()).get(path.first(3))) {
            return std::nullopt;
        }
    }
    Result<Edits> stored = asSceneEdits(copy, world.prefabs(), edits);
    return stored && copy.apply(*stored) ? std::optional(std::move(*stored)) : std::nullopt;
}

QListWidget* listChanges(const std::vector<MadeChange>& changes, Scene copy, const World& world) {
    auto* list = new QListWidget;
    list->setAccessibleName(QDialog::tr("Changes"));
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    for (const MadeChange& made : changes) {

        auto* item = new QListWidgetItem(made.label, list);
        const bool fits = !editsAScriptsList(made, copy, world) &&
                          fitTo(copy, world, ownEditsOf(made, copy, world)).has_value();
        item->setCheckState(fits ? Qt::Checked : Qt::Unchecked);
        if (!fits) {
            item->setFlags(Qt::NoItemFlags);
            item->setText(
                QDialog::tr("%1 (it is about what a script or a prefab has made, so not in the scene)")
                    .arg(item->text()));
        }
    }
    return list;
}

std::vector<std::shared_ptr<FileOperation>> fileEditsOf(const Change& change) {
    std::vector<std::shared_ptr<FileOperation>> edits;
    std::ranges::copy_if(change.fileOperations, std::back_inserter(edits), &FileOperation::editsValues);
    return edits;
}

} // namespace

std::optional<Change> askWhatToKeep(QWidget& parent, const std::vector<MadeChange>& changes,
                                    const Scene& scene, const World& world) {
    Change kept{.label = QDialog::tr("Keep Changes from Play"), .isChecked = false};
    if (changes.empty()) {
        return kept;
    }

    QDialog dialog(&parent);
    dialog.setWindowTitle(QDialog::tr("Changes Made While Playing"));
    dialog.resize(540, 320);
    QListWidget* list = listChanges(changes, scene, world);

    QDialogButtonBox* buttons = makeDialogButtons(dialog);
    buttons->addButton(QDialog::tr("&Keep Ticked"), QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons->addButton(QDialog::tr("&Discard All"), QDialogButtonBox::DestructiveRole),
                     &QPushButton::clicked, &dialog, [&] { dialog.done(kDiscarded); });
    buttons->addButton(QDialog::tr("&Go On Playing"), QDialogButtonBox::RejectRole);

    auto* column = new QVBoxLayout(&dialog);
    column->setSpacing(12);
    column->addWidget(
        theme::label(QDialog::tr("Keep these in the scene? They become one step that you can undo.")));
    column->addWidget(list);
    column->addWidget(buttons);
    const int answer = dialog.exec();
    if (answer == QDialog::Rejected) {
        return std::nullopt;
    }

    // All are taken back first, since one that is kept may have overwritten one that is not.
    for (const MadeChange& change : changes | std::views::reverse) {
        for (const auto& edit : fileEditsOf(change)) {
            edit->setDone(false);
        }
    }

    Scene copy = scene;
    for (int row = 0; row < list->count() && answer != kDiscarded; ++row) {
        if (list->item(row)->checkState() == Qt::Checked) {
            std::ranges::move(fitTo(copy, world, ownEditsOf(changes[row], copy, world)).value_or(Edits()),
                              std::back_inserter(kept.edits));
            for (const auto& edit : fileEditsOf(changes[row])) {
                edit->setDone(true);
                kept.fileOperations.push_back(edit);
            }
        }
    }
    return kept;
}

} // namespace diorama
