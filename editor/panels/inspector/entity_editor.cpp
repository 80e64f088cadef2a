#include "editor/extension/entity_drops.h"
#include "editor/panels/inspector/field_editors.h"
#include "editor/widgets/chooser.h"
#include "editor/widgets/theme.h"

#include <QPushButton>
#include <QToolButton>

namespace diorama {
namespace {

class EntityEditor final : public FieldEditor {
public:
    explicit EntityEditor(const FieldBinding& bound) : FieldEditor(bound) {
        name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

        pick_->setObjectName(objectName() + ".pick");
        pick_->setHidden(!world().find(binding().entities.back()));
        connect(pick_, &QToolButton::clicked, this, [this] {
            Q_EMIT binding().source.eyedropperRequested(this, [this](const std::string& id) { take(id); });
        });
        acceptEntityDrops(*this, [this](const Ids& ids, QPoint /*place*/) { take(ids.back()); });
        connect(goTo_, &QToolButton::clicked, this, [this] { binding().source.select({target()}); });
        connect(name_, &QPushButton::clicked, this, [this] {
            auto* chooser = new Chooser(this, tr("Search entities"),
                                        [this](const QString& words) { return search(words); });
            connect(chooser, &Chooser::chosen, this, [this](const std::string& id) { take(id); });
        });
    }

    void refresh() override {
        const Entity entity = world().find(target());
        const QString missing = target().empty() ? (binding().isMixed() ? placeholder() : tr("None"))
                                                 : tr("Missing: %1").arg(toQt(target()));
        name_->setText(QString(entity ? toQt(world().label(entity)) : missing).replace('&', "&&"));
        goTo_->setEnabled(static_cast<bool>(entity));
    }

private:
    void take(const std::string& id) const { binding().set(field().encode(EntityRef{id})); }
    const World& world() const { return binding().source.world(); }
    std::string target() const { return std::string(shownValue()["entity"].text()); }

    std::vector<Choice> search(const QString& words) const {
        std::vector<Choice> choices;
        if (words.isEmpty()) {
            choices.push_back({.title = tr("None")});
        }

        for (Entity entity = world().firstChild({}); entity && choices.size() < kMostChoices;
             entity = world().next(entity)) {
            if (const QString label = toQt(world().label(entity));
                label.contains(words, Qt::CaseInsensitive)) {
                const Entity parent = world().parent(entity);
                choices.push_back({world().id(entity), label,
                                   parent ? tr("in %1").arg(toQt(world().label(parent))) : QString()});
            }
        }
        return choices;
    }

    QPushButton* name_ = add(new QPushButton);
    QToolButton* pick_ =
        add(theme::iconButton("eyedropper", tr("Pick it in the viewport or the hierarchy")), 0);
    QToolButton* goTo_ = add(theme::iconButton("frame", tr("Select it")), 0);
};

} // namespace

FieldEditor* makeEntityEditor(const FieldBinding& binding) {
    return new EntityEditor(binding);
}

} // namespace diorama
