#include "editor/shell/relink_bar.h"

#include "assets/asset_cache.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace diorama {

RelinkBar::RelinkBar(CurrentSource& source) : source_(source), text_(theme::label({})) {
    setProperty("role", "warnings");
    text_->setObjectName("moved");

    auto* relink = new QPushButton(tr("Relink"));
    relink->setObjectName("relink");
    QToolButton* decline = theme::iconButton("close", tr("Leave the references as they are"));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 6, 6);
    row->addWidget(text_, 1);
    row->addWidget(relink);
    row->addWidget(decline);

    connect(&source, &CurrentSource::problemsFound, this, &RelinkBar::lookForMoves);
    connect(relink, &QPushButton::clicked, this, [this] { Q_EMIT accepted(Moves(offered_)); });
    connect(decline, &QToolButton::clicked, this, [this] {
        declined_ = offered_;
        hide();
    });
    hide();
}

void RelinkBar::lookForMoves(const Diagnostics& problems) {
    const World& world = source_->world();
    std::vector<fs::path> files = world.assets().files();
    for (const std::string& path : world.systemFiles()) {
        files.push_back(world.assets().root() / path);
    }

    offered_.clear();
    for (const fs::path& file : files) {
        // A model's link to it is spelt in the model's own way, so there only the name counts.
        const auto isAbout = [&](const Diagnostic& problem) {
            const QString message = toQt(problem.message);
            return message.contains(toQt("'" + pathInProject(world.assets().root(), file) + "'")) ||
                   message.section("it needs '", 1).contains(pathToQt(file.filename()) + "'");
        };
        if (std::error_code error; fs::exists(file, error)) {
            lastSeen_[file] = stampOf(file);
        } else if (const auto found =
                       std::ranges::any_of(problems, isAbout) ? newPathOf(file) : std::nullopt) {
            offered_[pathInProject(world.assets().root(), file)] = *found;
        }
    }

    QStringList lines;
    for (const auto& [from, to] : offered_) {
        lines << tr("%1 seems to have moved to %2.").arg(toQt(from), toQt(to));
    }
    text_->setText(lines.value(0) + (lines.size() > 1
                                         ? ' ' + tr("Other files that have moved: %1.").arg(lines.size() - 1)
                                         : QString()));
    text_->setToolTip(lines.mid(0, 30).join('\n'));
    setVisible(!offered_.empty() && offered_ != declined_);
}

std::optional<std::string> RelinkBar::newPathOf(const fs::path& missing) const {
    AssetCache& assets = source_->world().assets();
    const auto seen = lastSeen_.find(missing);

    Names twins;
    Names namesakes;
    for (const std::string& path : assets.filesWith({extensionOf(missing)})) {
        if (seen != lastSeen_.end() && stampOf(assets.root() / path) == seen->second) {
            twins.push_back(path);
        }
        if (fs::path(path).filename() == missing.filename() &&
            (seen == lastSeen_.end() || stampOf(assets.root() / path).size == seen->second.size)) {
            namesakes.push_back(path);
        }
    }

    const Names& candidates = twins.size() == 1 ? twins : namesakes;
    return candidates.size() == 1 ? std::optional(candidates.front()) : std::nullopt;
}

} // namespace diorama
