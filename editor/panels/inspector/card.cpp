#include "editor/panels/inspector/card.h"

#include <QBoxLayout>
#include <algorithm>

#include "editor/widgets/theme.h"

namespace diorama {

Card::Card(EntitySource& source, std::string id) : source_(source), id_(std::move(id)) {
    setProperty("role", "card");

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(10, 8, 6, 8);
    rows->setSpacing(4);
}

void Card::retarget() {
    ids_ = source_.selection();
    id_ = source_.current();
}

QBoxLayout* Card::addRow() {
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    column()->addLayout(row);
    return row;
}

QBoxLayout* Card::column() const {
    return static_cast<QBoxLayout*>(layout());
}

std::optional<bool> Card::commonFlag(const std::function<bool(Entity)>& flagOf) const {
    const bool current = flagOf(entity());
    const bool agree =
        std::ranges::all_of(ids_, [&](const std::string& id) { return flagOf(world().find(id)) == current; });
    return agree ? std::optional(current) : std::nullopt;
}

bool Card::anyHas(const Path& path, Origin origin) const {
    return std::ranges::any_of(ids_, [&](const std::string& id) {
        return (origin == Origin::Set ? source_.authored(id).get(path).has_value() : isMemberId(id)) &&
               source_.valueAt(id, path).origin == origin;
    });
}

void Card::markOverride(QWidget& widget, const Path& path, const char* usualRole) const {
    theme::setRole(widget, anyHas(path, Origin::Overridden) ? "overridden" : usualRole);
}

} // namespace diorama
