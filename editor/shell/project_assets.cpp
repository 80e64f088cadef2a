#include "editor/shell/project_assets.h"

#include "editor/widgets/chooser.h"
#include "editor/widgets/text_editor.h"
#include "editor/widgets/theme.h"

#include <QDesktopServices>
#include <QMessageBox>
#include <QUrl>

namespace diorama {
namespace {

/// Those of the entities of an open scene, saved or not.
void addEntityUsages(const Document& document, const std::string& path, std::vector<Choice>& out) {
    Moves probe{{path, path}};
    for (const std::string& file : listFiles(document.project().root / path, SIZE_MAX)) {
        probe[fmt::format("{}/{}", path, file)] = path;
    }

    for (const Edit& edit : editsFollowing(document.scene(), probe)) {
        const World& world = document.world();
        const Entity entity = world.find(subjectOf(edit));
        out.push_back({world.id(entity), toQt(world.label(entity)),
                       ProjectAssets::tr("%1, in this scene").arg(toQt(pathText(pathOf(edit)))),
                       theme::entityIcon(world.recipe(entity))});
    }
}

} // namespace

void ProjectAssets::move(const std::string& from, const std::string& to) {
    if (!mayRewrite()) {
        return;
    }

    if (const Result<Moved> moved = moveInProject(root(), from, to)) {
        follow(moved->files, moved->rewritten.size());
    } else {
        QMessageBox::warning(
            &window_, tr("Diorama"),
            "<p>" + tr("%1 was not moved: %2").arg(toQt(from), toQt(moved.error())).toHtmlEscaped() + "</p>");
    }
}

void ProjectAssets::relink(const Moves& moves) {
    if (!mayRewrite()) {
        return;
    }

    if (const Result<std::vector<std::string>> rewritten = diorama::relink(root(), moves)) {
        follow(moves, rewritten->size());
    } else {
        QMessageBox::warning(
            &window_, tr("Diorama"),
            "<p>" + tr("Nothing was relinked: %1").arg(toQt(rewritten.error())).toHtmlEscaped() + "</p>");
    }
}

void ProjectAssets::open(const std::string& path) {
    const QString file = pathToQt(root() / path);
    if (path.ends_with(kSceneSuffix)) {
        host_.open(file);
    } else if (extensionOf(path) == ".lua" || extensionOf(path) == ".json") {
        openInTextEditor(window_, file, 1);
    } else {
        QDesktopServices::openUrl(QUrl::fromLocalFile(file));
    }
}

void ProjectAssets::showUsages(const std::string& path, QWidget& anchor) {
    std::vector<Choice> choices;
    addEntityUsages(host_.document(), path, choices);

    // No id holds a slash, so these keys cannot be taken for one.
    std::vector<Usage> usages = findUsages(root(), path);
    std::erase_if(usages, [&](const Usage& usage) { return root() / usage.file == host_.document().file(); });
    for (std::size_t i = 0; i < usages.size(); ++i) {
        choices.push_back({fmt::format("/{}", i), toQt(usages[i].file),
                           usages[i].line > 0 ? tr("Line %1").arg(usages[i].line) : QString(),
                           theme::icon("file")});
    }
    if (choices.empty()) {
        choices.push_back({.title = tr("Nothing uses it"), .allowed = false});
    }

    auto* chooser = new Chooser(&anchor, tr("Usages of %1").arg(toQt(path)), [choices](const QString& words) {
        std::vector<Choice> matches = choices;
        std::erase_if(matches, [&](const Choice& choice) {
            return !choice.title.contains(words, Qt::CaseInsensitive);
        });
        matches.resize(std::min(matches.size(), kMostChoices));
        return matches;
    });

    connect(chooser, &Chooser::chosen, this, [this, usages](const std::string& key) {
        if (!key.starts_with('/')) {
            host_.source()->select({key});
        } else if (const Usage& usage = usages.at(std::stoul(key.substr(1)));
                   usage.file.ends_with(kSceneSuffix) || usage.line == 0) {
            open(usage.file);
        } else {
            openInTextEditor(window_, pathToQt(root() / usage.file), usage.line);
        }
    });
}

bool ProjectAssets::mayRewrite() {
    if (host_.source()->isPlaying()) {
        Q_EMIT host_.source().notice(tr("Stop the game before moving or relinking files."));
    }
    return !host_.source()->isPlaying();
}

void ProjectAssets::follow(const Moves& moves, std::size_t rewritten) {
    for (const std::unique_ptr<Document>& document : host_.documents()) {
        if (document->project().root == root()) {
            document->follow(moves);
        }
    }

    Q_EMIT host_.titlesChanged();
    Q_EMIT host_.source().notice(tr("Done. Files whose references were updated: %1").arg(rewritten));
}

} // namespace diorama
