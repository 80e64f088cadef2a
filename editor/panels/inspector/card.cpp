#include "editor/panels/inspector/card.h"

#include <QBoxLayout>
#include <algorithm>

#include "editor/widgets/theme.h"
#include <QSettings>
#include <QToolButton>

namespace diorama {

Card::Card(EntitySource& source, std::string id) : source_(source), id_(std::move(id)) {
    setProperty("role", "card");

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(10, 8, 6, 8);
    rows->setSpacing(4);
}

void Card::retarget() {
    selection_ = source_.sharedSelection();
    id_ = source_.current();
    showFolding();
}

QBoxLayout* Card::addRow() {
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    column()->addLayout(row);
    return row;
}

QBoxLayout* Card::column() const {
    return static_cast<QBoxLayout*>(foldingPart_ != nullptr ? foldingPart_->layout() : layout());
}

void Card::beginFoldingPart(QBoxLayout& head, const QString& name, bool startsFolded) {
    foldSetting_ = "inspector/folded/" + name;
    startsFolded_ = startsFolded;

    foldButton_ = theme::iconButton("branch-open", tr("Fold or unfold"));
    foldButton_->setObjectName(name + ".fold");
    foldButton_->setFocusPolicy(Qt::NoFocus);
    head.insertWidget(0, foldButton_);
    connect(foldButton_, &QToolButton::clicked, this, [this] {
        QSettings().setValue(foldSetting_, !foldingPart_->isHidden());
        isHeldOpen_ = false;
        showFolding();
    });

    auto* part = new QWidget;
    auto* rows = new QVBoxLayout(part);
    rows->setContentsMargins({});
    rows->setSpacing(4);
    column()->addWidget(part);
    foldingPart_ = part;
}

void Card::holdOpen(bool holds) {
    if (std::exchange(isHeldOpen_, holds) != holds) {
        showFolding();
    }
}

void Card::showFolding() {
    if (foldingPart_ != nullptr) {
        const bool isFolded = !isHeldOpen_ && QSettings().value(foldSetting_, startsFolded_).toBool();
        if (foldButton_->property("isFolded") != isFolded) {
            foldButton_->setProperty("isFolded", isFolded);
            foldButton_->setIcon(theme::icon(isFolded ? "branch-closed" : "branch-open"));
        }
        foldingPart_->setHidden(isFolded);
    }
}

std::optional<bool> Card::commonFlag(const std::function<bool(Entity)>& flagOf) const {
    const bool current = flagOf(entity());
    const bool agree =
        std::ranges::all_of(source_.selectedEntities(), [&](Entity each) { return flagOf(each) == current; });
    return agree ? std::optional(current) : std::nullopt;
}

bool Card::anyHas(const Path& path, Origin origin) const {
    return std::ranges::any_of(compared(), [&](const std::string& id) {
        const Path own = pathIn(id, path);
        return (origin == Origin::Set ? source_.authored(id).get(own).has_value() : isMemberId(id)) &&
               source_.valueAt(id, own).origin == origin;
    });
}

void Card::markOverride(QWidget& widget, const Path& path, const char* usualRole) const {
    theme::setRole(widget, anyHas(path, Origin::Overridden) ? "overridden" : usualRole);
}

} // namespace diorama
