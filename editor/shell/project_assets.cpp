#include "editor/shell/project_assets.h"

#include "editor/widgets/chooser.h"
#include "editor/widgets/text_editor.h"
#include "editor/widgets/theme.h"

#include <QDesktopServices>
#include <QMessageBox>
#include <QUrl>

namespace diorama {
namespace {

/// The fields of an open scene, saved or not, that name a file or one in a folder.
Edits usagesIn(const Document& document, const std::string& path) {
    Moves probe{{path, path}};
    for (const std::string& file : listFiles(document.project().root / path, SIZE_MAX)) {
        probe[fmt::format("{}/{}", path, file)] = path;
    }
    return editsFollowing(document.scene(), probe);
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
    std::vector<std::function<void()>> visits;
    std::vector<Usage> onDisk = findUsages(root(), path);

    for (const std::unique_ptr<Document>& document : host_.documents()) {
        std::erase_if(onDisk, [&](const Usage& usage) { return root() / usage.file == document->file(); });
        for (const Edit& edit : document->project().root == root() ? usagesIn(*document, path) : Edits()) {
            const World& world = document->world();
            const Entity entity = world.find(subjectOf(edit));
            choices.push_back({std::to_string(visits.size()), toQt(world.label(entity)),
                               tr("%1, in %2").arg(toQt(pathText(pathOf(edit))), host_.titleOf(*document)),
                               theme::entityIcon(world.recipe(entity))});
            visits.emplace_back([this, owner = document.get(), id = world.id(entity)] {
                if (owner == &host_.document() || host_.switchTo(*owner)) {
                    host_.source()->select({id});
                }
            });
        }
    }

    for (const Usage& usage : onDisk) {
        choices.push_back({std::to_string(visits.size()), toQt(usage.file),
                           usage.line > 0 ? tr("Line %1").arg(usage.line) : QString(), theme::icon("file")});
        visits.emplace_back([this, usage] {
            usage.file.ends_with(kSceneSuffix) || usage.line == 0
                ? open(usage.file)
                : openInTextEditor(window_, pathToQt(root() / usage.file), usage.line);
        });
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

    connect(chooser, &Chooser::chosen, this,
            [visits](const std::string& key) { visits.at(std::stoul(key))(); });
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
    if (rewritten > 0) {
        Q_EMIT host_.source().notice(tr("Files whose references were updated: %1").arg(rewritten));
    }
}

} // namespace diorama
