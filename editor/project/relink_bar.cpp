#include "editor/project/relink_bar.h"

#include "assets/asset_cache.h"
#include "assets/utf8.h"
#include "editor/widgets/theme.h"

namespace diorama {
namespace {

/// Whatever stands between two quotes in a message. A model's link is spelt in the model's own way, so of
/// that the file's name is added too.
std::set<std::string> quotedIn(const Diagnostics& problems) {
    constexpr std::size_t kMostQuotes = 12;

    std::set<std::string> texts;
    for (const Diagnostic& problem : problems) {
        const std::string& message = problem.message;
        std::vector<std::size_t> quotes;
        for (std::size_t end = message.find('\''); end != std::string::npos && quotes.size() < kMostQuotes;
             end = message.find('\'', end + 1)) {
            for (const std::size_t start : quotes) {
                const std::string& text = *texts.insert(message.substr(start + 1, end - start - 1)).first;
                if (std::string_view(message).substr(0, start).ends_with("it needs ")) {
                    texts.insert("*/" + fs::path(text).filename().string());
                }
            }
            quotes.push_back(end);
        }
    }
    return texts;
}

} // namespace

RelinkBar::RelinkBar(CurrentSource& source) : NoticeBar("moved", "warnings"), source_(source) {
    addButton("relink", tr("Relink"), [this] { Q_EMIT accepted(Moves(offered_)); });
    addCloseButton(tr("Leave the references as they are"), [this] { declined_ = offered_; });

    connect(&source, &CurrentSource::problemsFound, this, &RelinkBar::lookForMoves);
    connect(&source, &CurrentSource::reset, this, [this] { filesRevision_.reset(); });
}

void RelinkBar::lookForMoves(const Diagnostics& problems) {
    const World& world = source_->world();
    const std::uint64_t revision = world.assets().filesRevision();
    std::set<std::string> quoted = quotedIn(problems);
    if (revision == filesRevision_ && quoted == quoted_) {
        return;
    }

    filesRevision_ = revision;
    quoted_ = std::move(quoted);
    offered_ = newPathsOf(missingFiles());

    QStringList lines;
    for (const auto& [from, to] : offered_) {
        lines << tr("%1 seems to have moved to %2.").arg(toQt(from), toQt(to));
    }
    const QString others =
        lines.size() > 1 ? ' ' + tr("Other files that have moved: %1.").arg(lines.size() - 1) : QString();
    setToolTip(theme::plainTip(lines.mid(0, 30).join('\n')));
    showText(offered_ != declined_ ? lines.value(0) + others : QString());
}

std::vector<fs::path> RelinkBar::missingFiles() {
    const World& world = source_->world();
    const fs::path& root = world.assets().root();
    std::vector<fs::path> files = world.assets().files();
    for (const std::string& path : world.assets().sources()) {
        files.push_back(root / path);
    }

    std::vector<fs::path> missing;
    for (const fs::path& file : files) {
        if (std::error_code error; fs::exists(file, error)) {
            lastSeen_[file] = stampOf(file);
        } else if (quoted_.contains(pathInProject(root, file)) ||
                   quoted_.contains("*/" + file.filename().string())) {
            missing.push_back(file);
        }
    }
    return missing;
}

Moves RelinkBar::newPathsOf(const std::vector<fs::path>& missing) const {
    std::set<std::string> extensions;
    for (const fs::path& file : missing) {
        extensions.insert(extensionOf(file));
    }
    if (missing.empty()) {
        return {};
    }

    AssetCache& assets = source_->world().assets();
    std::map<std::tuple<std::string, fs::file_time_type, std::uintmax_t>, Names> byStamp;
    std::map<fs::path, Names> byName;
    for (const std::string& path : assets.filesWith({extensions.begin(), extensions.end()})) {
        if (const FileStamp stamp = stampOf(assets.root() / path); isUtf8(path)) {
            byStamp[{extensionOf(path), stamp.written, stamp.size}].push_back(path);
            byName[fs::path(path).filename()].push_back(path);
        }
    }

    Moves moves;
    for (const fs::path& file : missing) {
        Names candidates = byName[file.filename()];
        if (const auto seen = lastSeen_.find(file); seen != lastSeen_.end()) {
            const FileStamp& stamp = seen->second;
            std::erase_if(candidates, [&](const std::string& path) {
                return stampOf(assets.root() / path).size != stamp.size;
            });
            if (const Names& twins = byStamp[{extensionOf(file), stamp.written, stamp.size}];
                twins.size() == 1) {
                candidates = twins;
            }
        }

        if (candidates.size() == 1) {
            moves[pathInProject(assets.root(), file)] = candidates.front();
        }
    }
    return moves;
}

} // namespace diorama
