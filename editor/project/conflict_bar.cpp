#include "editor/project/conflict_bar.h"

#include <QPushButton>

namespace diorama {

ConflictBar::ConflictBar(DocumentHost& host) : NoticeBar("conflict", "errors"), host_(host) {
    addButton("ours", tr("Keep Ours"), [this] { settle(Side::Ours); });
    addButton("theirs", tr("Take Theirs"), [this] { settle(Side::Theirs); });
    both_ = addButton("both", tr("Keep Both"), [this] { settle(Side::Both); });
    skip_ = addButton("nextConflict", tr("Next"), [this] {
        ++shown_;
        refresh();
        selectSubject();
    });

    connect(&host.source(), &CurrentSource::changed, this, &ConflictBar::refresh);
}

void ConflictBar::refresh() {
    constexpr qsizetype kLongestText = 300;

    const Scene& scene = host_.document().scene();
    const std::vector<Conflict> conflicts = conflictsIn(scene);
    if (conflicts.empty() || host_.source()->isPlaying()) {
        hide();
        return;
    }

    shown_ %= conflicts.size();
    const Conflict& conflict = conflicts[shown_];
    const SceneEntity* entity = scene.find(conflict.entity);
    const Value deleted = conflict.path.empty() && conflict.theirs && !conflict.theirs->items().empty()
                              ? conflict.theirs->items().front()["name"]
                              : Value();
    const std::string absent = deleted.isText() ? std::string(deleted.text()) : conflict.entity;
    const std::string owner = entity != nullptr ? entity->label() : absent;
    const std::string subject =
        owner + (conflict.path.empty() || owner.empty() ? "" : ", ") + pathText(conflict.path);

    const Field* field = conflict.path.size() == 4
                             ? host_.document().world().schema().fieldAt(PathView(conflict.path).first(3))
                             : nullptr;
    const QString sides = field != nullptr && field->isPacked ? tr("both sides have changed this tile")
                                                              : toQt(conflict.text(scene)).left(kLongestText);

    showText(
        tr("Conflict %1 of %2 in %3: %4.").arg(shown_ + 1).arg(conflicts.size()).arg(toQt(subject), sides));
    both_->setVisible(conflict.canKeepBoth());
    skip_->setVisible(conflicts.size() > 1);
}

void ConflictBar::settle(Side side) {
    Document& document = host_.document();
    const Result<void> settled =
        document.submit({.label = std::array{tr("Keep Ours"), tr("Take Theirs"), tr("Keep Both")}.at(
                             static_cast<std::size_t>(side)),
                         .edits = settleConflict(document.scene(), shown_, side),
                         .isChecked = false});
    if (!settled) {
        Q_EMIT document.notice(
            tr("Theirs does not fit yet: %1. Settle the other conflicts first, or move what is in the way.")
                .arg(toQt(settled.error())));
    }
    selectSubject();
}

void ConflictBar::selectSubject() {
    if (const std::vector<Conflict> conflicts = conflictsIn(host_.document().scene());
        shown_ < conflicts.size()) {
        host_.document().select({conflicts[shown_].entity});
    }
}

} // namespace diorama
