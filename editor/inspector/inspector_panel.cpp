#include "editor/inspector/inspector_panel.h"

#include "editor/inspector/cards.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>

namespace diorama {

InspectorPanel::InspectorPanel(CurrentSource& source) : source_(source) {
    setWindowTitle(tr("Inspector"));
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(340);

    connect(&source, &CurrentSource::reset, this, &InspectorPanel::rebuild);
    connect(&source, &CurrentSource::selectionChanged, this, &InspectorPanel::refresh);
    connect(&source, &CurrentSource::changed, this, &InspectorPanel::refresh);
    rebuild();
}

InspectorPanel::Subject InspectorPanel::subject() const {
    const World& world = source_->world();
    const Entity entity = world.find(source_->current());
    return entity ? Subject{world.id(entity), &world.recipe(entity), source_->selection().size()} : Subject();
}

void InspectorPanel::refresh() {
    if (subject() != shown_) {
        rebuild();
        return;
    }
    for (Card* card : cards_) {
        card->refresh();
    }
}

void InspectorPanel::rebuild() {
    shown_ = subject();
    cards_.clear();

    // The old page may hold the very button whose click brought us here.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(8, 8, 8, 8);
    column->setSpacing(6);

    if (shown_.recipe == nullptr) {
        QLabel* hint = theme::label(tr("Select an entity in the hierarchy or the viewport."), "dim");
        hint->setAlignment(Qt::AlignCenter);
        column->addWidget(hint);
        setWidget(page);
        return;
    }

    cards_ = {makeHeadCard(*source_, shown_.id), makeProblemsCard(*source_, shown_.id),
              makePoliciesCard(*source_, shown_.id)};
    for (const ComponentId component : shown_.recipe->components) {
        if (const ComponentType& type = source_->world().schema().components[component]; !type.derived) {
            cards_.push_back(makeComponentCard(*source_, shown_.id, type));
        }
    }
    if (!shown_.recipe->transforms.empty()) {
        cards_.push_back(makeTransformsCard(*source_, shown_.id));
    }

    for (Card* card : cards_) {
        column->addWidget(card);
        card->refresh();
    }
    column->addStretch();
    setWidget(page);
}

} // namespace diorama
