#include "editor/shell/conflict_bar.h"

#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace diorama {

ConflictBar::ConflictBar(DocumentHost& host)
    : host_(host), text_(theme::label({})), skip_(new QPushButton(tr("Next"))) {
    setProperty("role", "errors");
    text_->setObjectName("conflict");

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 6, 6);
    row->addWidget(text_, 1);

    for (const auto& [name, text, side] :
         {std::tuple("ours", tr("Keep Ours"), Side::Ours), {"theirs", tr("Take Theirs"), Side::Theirs}}) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, [this, chosen = side] { settle(chosen); });
        row->addWidget(button);
    }
    row->addWidget(skip_);

    connect(skip_, &QPushButton::clicked, this, [this] {
        ++shown_;
        refresh();
        selectSubject();
    });
    connect(&host.source(), &CurrentSource::changed, this, &ConflictBar::refresh);
    hide();
}

void ConflictBar::refresh() {
    constexpr qsizetype kLongestText = 300;

    const Scene& scene = host_.document().scene();
    const std::vector<Conflict> conflicts = conflictsIn(scene);
    setVisible(!conflicts.empty() && !host_.source()->isPlaying());
    if (conflicts.empty()) {
        return;
    }

    shown_ %= conflicts.size();
    const Conflict& conflict = conflicts[shown_];
    const SceneEntity* entity = scene.find(conflict.entity);
    const Value deleted = conflict.path.empty() && conflict.theirs && !conflict.theirs->items().empty()
                              ? conflict.theirs->items().front()["name"]
                              : Value();
    const std::string absent = deleted.isText() ? std::string(deleted.text()) : conflict.entity;
    const std::string subject = (entity != nullptr ? entity->label() : absent) +
                                (conflict.path.empty() ? "" : ", " + pathText(conflict.path));

    text_->setText(tr("Conflict %1 of %2 in %3: %4.")
                       .arg(shown_ + 1)
                       .arg(conflicts.size())
                       .arg(toQt(subject), toQt(conflict.text(scene)).left(kLongestText)));
    skip_->setVisible(conflicts.size() > 1);
}

void ConflictBar::settle(Side side) {
    Document& document = host_.document();
    const Result<void> settled =
        document.submit({.label = side == Side::Ours ? tr("Keep Ours") : tr("Take Theirs"),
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
