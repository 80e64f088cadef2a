#include "editor/panels/inspector/cards.h"
#include "editor/widgets/theme.h"
#include "engine/world/fields.h"
#include "engine/world/snapshot.h"

#include <QBoxLayout>
#include <QLabel>

namespace diorama {
namespace {

class TransformsCard final : public Card {
public:
    TransformsCard(EntitySource& source, const std::string& id) : Card(source, id) {
        QLabel* heading = theme::label(tr("Init transforms"), "heading");
        heading->setToolTip(tr("They run in this order, and again when one of their inputs changes."));
        heading->setMinimumHeight(22);
        QBoxLayout* head = addRow();
        head->setSpacing(2);
        head->addWidget(heading, 1);
        beginFoldingPart(*head, "transforms", true);

        for (const InitTransform* transform : world().recipe(entity()).transforms) {
            QLabel* name = theme::label(toQt(transform->name));
            name->setToolTip(theme::plainTip(toQt(transform->help)));
            name->setFixedWidth(116);

            QLabel* state = states_.emplace_back(transform, theme::label({})).second;
            state->setObjectName("state." + toQt(transform->name));
            state->setContentsMargins(0, 0, 4, 0);

            QBoxLayout* row = addRow();
            row->addWidget(name);
            row->addWidget(theme::label(listToQt(inputNamesOf(world().schema(), *transform)) + " → " +
                                            namesOf(transform->outputs),
                                        "dim"),
                           1);
            row->addWidget(state);
        }

        values_->setObjectName("derived");
        column()->addWidget(values_);
    }

    void refresh() override {
        holdOpen(std::ranges::any_of(states_, [&](const auto& each) {
            return world().stateOf(entity(), *each.first) == InitState::Failed;
        }));
        for (const auto& [transform, label] : states_) {
            const char* state = nameOf(world().stateOf(entity(), *transform));
            label->setText(state);
            theme::setRole(*label, state);
        }

        QStringList lines;
        const Value derived = derivedValuesOf(world(), entity());
        for (const auto& [component, fields] : derived.members()) {
            for (const auto& [field, value] : fields.members()) {
                lines << toQt(fmt::format("{}.{} = {}", component, field, shortText(value)));
            }
        }
        values_->setText(lines.join('\n'));
        values_->setHidden(lines.isEmpty());
    }

private:
    QString namesOf(const std::vector<ComponentId>& components) const {
        return listToQt(world().schema().namesOf(components));
    }

    std::vector<std::pair<const InitTransform*, QLabel*>> states_;
    QLabel* values_ = theme::label({}, "dim");
};

} // namespace

Card* makeTransformsCard(EntitySource& source, const std::string& id) {
    return new TransformsCard(source, id);
}

} // namespace diorama
