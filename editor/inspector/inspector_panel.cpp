#include "editor/inspector/inspector_panel.h"

#include "editor/inspector/cards.h"
#include "editor/source/operations.h"
#include "editor/widgets/theme.h"
#include "engine/world/fields.h"

#include <QApplication>
#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QScrollBar>

namespace diorama {

namespace {

CardSubject cardSubjectOf(const World& world, const ComponentType& type, const void* data, std::string key) {
    CardSubject subject{&type, std::move(key)};
    for (const Field& field : type.fields) {
        subject.members.push_back(
            field.members ? field.members(world, Value::object(readFields(type, data, true))) : nullptr);
    }
    return subject;
}

std::vector<CardSubject> cardSubjectsOf(const World& world, Entity entity) {
    std::vector<CardSubject> subjects;

    for (const ComponentId component : world.recipe(entity).components) {
        const ComponentType& type = world.schema().components[component];
        if (type.isList()) {
            for (const std::shared_ptr<ListItem>& item : world.items(entity, component)) {
                subjects.push_back(cardSubjectOf(world, type, item->data(), item->key));
            }
        } else if (!type.derived) {
            subjects.push_back(cardSubjectOf(world, type, world.data(entity, component), {}));
        }
    }
    return subjects;
}

} // namespace

InspectorPanel::InspectorPanel(CurrentSource& source) : source_(source) {
    setWindowTitle(tr("Inspector"));
    setAccessibleName(windowTitle());
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(340);

    connect(&source, &CurrentSource::reset, this, &InspectorPanel::rebuild);
    connect(&source, &CurrentSource::selectionChanged, this, &InspectorPanel::refresh);
    connect(&source, &CurrentSource::changed, this, &InspectorPanel::refresh);
    rebuild();
}

void InspectorPanel::changeEvent(QEvent* event) {
    // Labels hold their icons as pictures, in the colours of one theme.
    if (event->type() == QEvent::PaletteChange && shown_.recipe != nullptr) {
        QMetaObject::invokeMethod(this, &InspectorPanel::rebuild, Qt::QueuedConnection);
    }
    QScrollArea::changeEvent(event);
}

InspectorPanel::Subject InspectorPanel::subject() const {
    const World& world = source_->world();
    const Entity entity = world.find(source_->current());
    return entity ? Subject{world.id(entity),
                            &world.recipe(entity),
                            source_->selection(),
                            recipesOf(world, source_->selection()),
                            cardSubjectsOf(world, entity),
                            !prefabOf(source_->authored(world.id(entity))).empty()}
                  : Subject();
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
    const int scrolled = source_->current() == shown_.id ? verticalScrollBar()->value() : 0;
    shown_ = subject();
    cards_.clear();

    // Qt would hand the focus on to some other panel, which would then get the keys.
    if (isAncestorOf(QApplication::focusWidget())) {
        setFocus();
    }

    // The old page may hold the very button whose click brought us here.
    if (QWidget* old = takeWidget()) {
        old->hide();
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
        const ComponentType& type = source_->world().schema().components[component];
        const auto hasIt = [&](const Recipe* recipe) { return recipe->has(component); };
        if (shown_.selected.size() > 1 && (type.isList() || !std::ranges::all_of(shown_.recipes, hasIt))) {
            continue;
        }

        for (const CardSubject& each : shown_.cards) {
            if (each.type == &type) {
                cards_.push_back(makeComponentCard(*source_, shown_.id, each));
            }
        }
        if (type.isList()) {
            cards_.push_back(makeAddItemCard(*source_, shown_.id, type));
        }
    }
    if (!shown_.recipe->transforms.empty() && shown_.selected.size() == 1) {
        cards_.push_back(makeTransformsCard(*source_, shown_.id));
    }

    // For a member it goes below the fields, so that a first override does not push away the one that is
    // being dragged.
    if (shown_.selected.size() == 1 && !prefabOf(source_->authored(instanceIdOf(shown_.id))).empty()) {
        cards_.insert(isMemberId(shown_.id) ? cards_.end() - (shown_.recipe->transforms.empty() ? 0 : 1)
                                            : cards_.begin() + 2,
                      makePrefabCard(*source_, shown_.id));
    }

    for (Card* card : cards_) {
        column->addWidget(card);
        card->refresh();
    }
    column->addStretch();
    setWidget(page);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace diorama
