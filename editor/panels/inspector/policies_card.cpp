#include "editor/commands/value_operations.h"
#include "editor/panels/inspector/cards.h"
#include "editor/widgets/chooser.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QToolButton>
#include <algorithm>

namespace diorama {
namespace {

class PoliciesCard final : public Card {
public:
    PoliciesCard(EntitySource& source, const std::string& id) : Card(source, id) {
        QToolButton* add = theme::iconButton("add", tr("Add a policy"));
        add->setObjectName("addPolicy");
        add->setText(tr("Add"));
        add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(add, &QToolButton::clicked, this, [this, add] { offerPolicies(add); });

        QBoxLayout* head = addRow();
        head->addWidget(heading_, 1);
        head->addWidget(add);
        head->setSpacing(2);
        beginFoldingPart(*head, "policies");

        Names names;
        for (const Recipe* recipe : recipes_) {
            std::ranges::transform(recipe->policies, std::back_inserter(names), &Policy::name);
            std::ranges::copy(recipe->listed, std::back_inserter(names));
        }

        std::set<std::string> seen;
        std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });

        for (const std::string& name : names) {
            if (ids().size() == 1) {
                addPolicyRow(name);
            } else {
                addSharedPolicyRow(name);
            }
        }
        if (names.empty()) {
            column()->addWidget(theme::label(tr("None. Policies give an entity its components."), "dim"));
        }
    }

    void refresh() override { markOverride(*heading_, {"policies"}, "heading"); }

private:
    static bool uses(const Recipe& recipe, const std::string& name) {
        return std::ranges::count(recipe.policies, name, &Policy::name) +
                   std::ranges::count(recipe.listed, name) >
               0;
    }

    /// A checkbox, which is mixed if only some have it.
    void addSharedPolicyRow(const std::string& name) {
        auto* box = new QCheckBox(toQt(name));
        box->setObjectName("policy." + toQt(name));
        box->setMinimumHeight(22);

        const std::optional<bool> used =
            commonFlag([&](Entity each) { return uses(world().recipe(each), name); });
        theme::showFlag(*box, used);
        connect(box, &QCheckBox::clicked, this, [this, box, name, used](bool on) {
            theme::showFlag(*box, used);
            if (on) {
                ValueOperations(source_).addPolicy(ids(), name);
            } else {
                ValueOperations(source_).removePolicy(ids(), name);
            }
        });

        QBoxLayout* row = addRow();
        row->addWidget(box, 1);

        const Policy* policy = world().schema().policies.find(name);
        const auto isRequiredIn = [&](const Recipe* recipe) {
            return policy != nullptr && !recipe->requirersOf(*policy).empty();
        };
        if (std::ranges::any_of(recipes_, isRequiredIn)) {
            box->setEnabled(!used);
            row->addWidget(theme::label(tr("required"), "dim"));
        }
    }

    void addPolicyRow(const std::string& name) {
        const Recipe& recipe = world().recipe(entity());
        const Policy* policy = world().schema().policies.find(name);
        const bool usable = policy != nullptr && recipe.has(*policy);
        const Names requirers = usable ? recipe.requirersOf(*policy) : Names();

        auto* icon = new QLabel;
        icon->setPixmap((usable ? theme::policyIcon(name) : theme::icon(Severity::Error)).pixmap(16));
        icon->setMinimumHeight(22);

        QLabel* title = theme::label(toQt(name));
        title->setToolTip(policy != nullptr ? theme::plainTip(toQt(policy->help)) : QString());

        QBoxLayout* row = addRow();
        row->addWidget(icon);
        row->addWidget(title, 1);

        if (!requirers.empty()) {
            QLabel* reason = theme::label(tr("required by %1").arg(listToQt(requirers)), "dim");
            reason->setObjectName("requirers." + toQt(name));
            reason->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            reason->setContentsMargins(0, 0, 4, 0);
            row->addWidget(reason, 2);
        }

        // Policies may require each other, and then one must still be removable.
        const Names listed = source_.authored(id_).policies;
        Names others = listed;
        std::erase(others, name);
        if (others != listed && std::ranges::count(world().schema().closureOf(others), policy) == 0) {
            QToolButton* remove = theme::iconButton("close", tr("Remove this policy"));
            remove->setObjectName("removePolicy." + toQt(name));
            connect(remove, &QToolButton::clicked, this,
                    [this, name] { ValueOperations(source_).removePolicy(ids(), name); });
            row->addWidget(remove);
        }
    }

    void offerPolicies(QWidget* anchor) {
        auto* chooser = new Chooser(anchor, tr("Search policies"),
                                    [this](const QString& words) { return search(words); });
        connect(chooser, &Chooser::chosen, this,
                [this](const std::string& name) { ValueOperations(source_).addPolicy(ids(), name); });
    }

    std::vector<Choice> search(const QString& words) const {
        const auto matches = [&](const std::string& text) {
            return toQt(text).contains(words, Qt::CaseInsensitive);
        };

        std::vector<Choice> choices;
        for (const Policy& policy : world().schema().policies) {
            const bool allHaveIt =
                std::ranges::all_of(recipes_, [&](const Recipe* recipe) { return recipe->has(policy); });
            if (!allHaveIt && (matches(policy.name) || matches(policy.help))) {
                const std::string objection = ValueOperations(source_).objectionTo(ids(), policy.name);
                const QString detail =
                    objection.empty() ? toQt(policy.help) : tr("Cannot be added: %1.").arg(toQt(objection));
                choices.push_back({policy.name, toQt(policy.name), detail, theme::policyIcon(policy.name),
                                   objection.empty()});
            }
        }

        std::ranges::stable_partition(choices, [&](const Choice& choice) { return matches(choice.key); });
        return choices;
    }

    QLabel* heading_ = theme::label(tr("Policies"));
    const std::vector<const Recipe*> recipes_ = recipesOf(world(), source_.selectedEntities());
};

} // namespace

Card* makePoliciesCard(EntitySource& source, const std::string& id) {
    return new PoliciesCard(source, id);
}

} // namespace diorama
