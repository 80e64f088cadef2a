#include "editor/project/project_assets.h"

#include "editor/project/import/binned_file.h"
#include "editor/widgets/chooser.h"
#include "editor/widgets/questions.h"
#include "editor/widgets/text_editor.h"
#include "editor/widgets/theme.h"

#include <QDesktopServices>
#include <QMessageBox>
#include <QUrl>
#include <ranges>
#include <set>

namespace diorama {
namespace {

/// An operation that its opposite undoes.
class Reversible final : public FileOperation {
public:
    using Act = std::function<Result<void>()>;

    Reversible(Act forward, Act back) : forward_(std::move(forward)), back_(std::move(back)) {}

private:
    Result<void> undo() override { return back_(); }
    Result<void> redo() override { return forward_(); }

    Act forward_;
    Act back_;
};

QString filesText(const Names& paths) {
    return paths.size() == 1 ? pathToQt(fs::path(paths.front()).filename())
                             : ProjectAssets::tr("%1 Files").arg(paths.size());
}

} // namespace

ProjectAssets::ProjectAssets(DocumentHost& host, QWidget& window) : host_(host), window_(window) {
    connect(&host.source(), &CurrentSource::usersWanted, this,
            [this](const Names& paths, QStringList* users) { *users << usersInOpenScenes(paths); });
}

void ProjectAssets::move(const std::string& from, const std::string& to, Gesture gesture) {
    if (!mayChangeFiles()) {
        return;
    }
    if (const Result<void> moved = moveWithReferences(from, to); !moved) {
        showMessage(window_, toQt(moved.error()));
        return;
    }

    const bool isRename = fs::path(from).parent_path() == fs::path(to).parent_path();
    host_.document().submit({.label = isRename ? tr("Rename %1 to %2").arg(filesText({from}), filesText({to}))
                                               : tr("Move %1").arg(filesText({from})),
                             .gesture = gesture,
                             .fileOperations = {std::make_shared<Reversible>(
                                 [=, this] { return moveWithReferences(from, to); },
                                 [=, this] { return moveWithReferences(to, from); })}});
}

void ProjectAssets::relink(const Moves& moves) {
    if (!mayChangeFiles()) {
        return;
    }

    // Whatever used a file under its new path already must not be sent to the old one by an undo.
    Moves back;
    for (const auto& [from, to] : moves) {
        back[to] = from;
    }
    const auto targets = std::views::keys(back);
    const bool isReversible =
        back.size() == moves.size() && usersOf({targets.begin(), targets.end()}).isEmpty();

    if (const Result<void> relinked = rewriteReferences(moves); !relinked) {
        showMessage(window_, toQt(relinked.error()));
    } else if (isReversible) {
        host_.document().submit({.label = tr("Relink"),
                                 .fileOperations = {std::make_shared<Reversible>(
                                     [=, this] { return rewriteReferences(moves); },
                                     [=, this] { return rewriteReferences(back); })}});
    }
}

void ProjectAssets::remove(const Names& paths) {
    constexpr qsizetype kMostUsersNamed = 6;
    if (paths.empty() || !mayChangeFiles()) {
        return;
    }

    const QStringList users = usersOf(paths);
    QString named = users.mid(0, kMostUsersNamed).join(", ");
    if (users.size() > kMostUsersNamed) {
        named = tr("%1 and %2 more").arg(named).arg(users.size() - kMostUsersNamed);
    }

    QString question;
    if (paths.size() == 1) {
        question = users.isEmpty()
                       ? tr("Nothing uses %1. Move it to the bin?").arg(filesText(paths))
                       : tr("%1 is used by %2. Move it to the bin anyway?").arg(filesText(paths), named);
    } else {
        question = users.isEmpty()
                       ? tr("Nothing uses these %1 files. Move them to the bin?").arg(paths.size())
                       : tr("Some of these %1 files are used by %2. Move them to the bin anyway?")
                             .arg(paths.size())
                             .arg(named);
    }

    if (ask(window_, question, tr("You can undo this."), QMessageBox::Yes | QMessageBox::No,
            QMessageBox::No) != QMessageBox::Yes) {
        return;
    }

    Change change{tr("Delete %1").arg(filesText(paths))};
    for (const std::string& path : paths) {
        if (const auto binned = BinnedFile::moveToBin(root() / path)) {
            change.fileOperations.push_back(*binned);
        } else {
            Q_EMIT host_.source().notice(toQt(binned.error()));
        }
    }
    host_.document().submit(std::move(change));
    host_.document().rescanFiles();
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

    for (const std::unique_ptr<Document>& document : host_.documents()) {
        if (document->project().root != root()) {
            continue;
        }

        for (const SetValue& usage : findUsages(document->world(), document->scene(), {path})) {
            const World& world = document->world();
            const Entity entity = world.find(usage.id);
            choices.push_back({std::to_string(visits.size()), toQt(world.label(entity)),
                               tr("%1, in %2").arg(toQt(pathText(usage.path)), host_.titleOf(*document)),
                               theme::entityIcon(world.recipe(entity))});
            visits.emplace_back([this, owner = document.get(), id = world.id(entity)] {
                if (owner == &host_.document() || host_.switchTo(*owner)) {
                    host_.source()->select({id});
                }
            });
        }
    }

    for (const Usage& usage : usagesOnDisk({path})) {
        choices.push_back({std::to_string(visits.size()), toQt(usage.file),
                           usage.line > 0 ? tr("Line %1").arg(usage.line) : QString(), theme::icon("file")});
        visits.emplace_back([this, usage] {
            if (usage.file.ends_with(kSceneSuffix) || usage.line == 0) {
                open(usage.file);
            } else {
                openInTextEditor(window_, pathToQt(root() / usage.file), usage.line);
            }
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

bool ProjectAssets::mayChangeFiles() {
    if (host_.source()->isPlaying()) {
        Q_EMIT host_.source().notice(tr("Stop the game before moving, deleting or relinking files."));
    }
    return !host_.source()->isPlaying();
}

Result<void> ProjectAssets::moveWithReferences(const std::string& from, const std::string& to) {
    return moveInProject(host_.document().world().schema(), root(), from, to)
        .map([&](const Moved& moved) { follow(moved.files, moved.rewritten.size()); })
        .map_error([&](const std::string& reason) {
            return tr("%1 was not moved: %2").arg(toQt(from), toQt(reason)).toStdString();
        });
}

Result<void> ProjectAssets::rewriteReferences(const Moves& moves) {
    return diorama::relink(host_.document().world().schema(), root(), moves)
        .map([&](const Names& rewritten) { follow(moves, rewritten.size()); })
        .map_error([&](const std::string& reason) {
            return tr("Nothing was relinked: %1").arg(toQt(reason)).toStdString();
        });
}

std::vector<Usage> ProjectAssets::usagesOnDisk(const Names& paths) const {
    std::vector<Usage> usages = findUsages(host_.document().world().schema(), root(), paths);
    for (const std::unique_ptr<Document>& document : host_.documents()) {
        std::erase_if(usages, [&](const Usage& usage) { return root() / usage.file == document->file(); });
    }
    return usages;
}

QStringList ProjectAssets::usersInOpenScenes(const Names& paths) const {
    QStringList users;
    for (const std::unique_ptr<Document>& document : host_.documents()) {
        if (document->project().root != root()) {
            continue;
        }

        std::set<std::string> entities;
        for (const SetValue& usage : findUsages(document->world(), document->scene(), paths)) {
            entities.insert(usage.id);
        }
        if (const QString scene = host_.titleOf(*document).remove(kSceneSuffix); entities.size() == 1) {
            users << tr("%1 in %2").arg(toQt(document->authored(*entities.begin()).label()), scene);
        } else if (!entities.empty()) {
            users << tr("%1 entities in %2").arg(entities.size()).arg(scene);
        }
    }

    return users;
}

QStringList ProjectAssets::usersOf(const Names& paths) const {
    QStringList users = usersInOpenScenes(paths);
    for (const Usage& usage : usagesOnDisk(paths)) {
        const auto holdsIt = [&](const std::string& path) {
            return usage.file == path || usage.file.starts_with(path + '/');
        };
        if (std::ranges::none_of(paths, holdsIt)) {
            users << toQt(usage.file);
        }
    }
    users.removeDuplicates();
    return users;
}

void ProjectAssets::follow(const Moves& moves, std::size_t rewritten) {
    for (const std::unique_ptr<Document>& document : host_.documents()) {
        if (document->project().root == root()) {
            document->follow(followingMoves(document->world(), document->scene(), moves), moves);
        }
    }

    Q_EMIT host_.titlesChanged();
    if (rewritten > 0) {
        Q_EMIT host_.source().notice(tr("Files whose references were updated: %1").arg(rewritten));
    }
}

} // namespace diorama
