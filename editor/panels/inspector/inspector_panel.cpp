#include "editor/panels/inspector/inspector_panel.h"

#include "editor/commands/operations.h"
#include "editor/panels/inspector/asset_page.h"
#include "editor/panels/inspector/cards.h"
#include "editor/widgets/text_field.h"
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

/// A list or a dialog that is open on a page is about the entities that it showed then.
bool isReusable(const QWidget& page, const std::vector<Card*>& cards) {
    const auto isOpenOnIt = [&](const QWidget* window) {
        return window->isVisible() && window->parentWidget() != nullptr &&
               page.isAncestorOf(window->parentWidget());
    };
    return std::ranges::all_of(cards, &Card::canRetarget) &&
           std::ranges::none_of(QApplication::topLevelWidgets(), isOpenOnIt);
}

} // namespace

InspectorPanel::InspectorPanel(CurrentSource& source, const EditorFeature& features, Thumbnails& thumbnails)
    : source_(source), features_(features), thumbnails_(thumbnails) {
    setWindowTitle(tr("Inspector"));
    setAccessibleName(windowTitle());
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(340);

    // All pages stay its children, since a new parent would have them styled again.
    auto* pages = new QWidget;
    (new QVBoxLayout(pages))->setContentsMargins({});
    setWidget(pages);

    connect(&source, &CurrentSource::reset, this, &InspectorPanel::startAfresh);
    connect(&source, &CurrentSource::selectionChanged, this, &InspectorPanel::refresh);
    connect(&source, &CurrentSource::changed, this, &InspectorPanel::refresh);
    connect(&source, &CurrentSource::assetChosen, this, &InspectorPanel::showAsset);
    connect(&source, &CurrentSource::picked, this, &InspectorPanel::leaveAsset);
    startAfresh();
}

void InspectorPanel::changeEvent(QEvent* event) {
    // Labels hold their icons as pictures, in the colours of one theme.
    if (event->type() == QEvent::PaletteChange && page_.layout.recipe != nullptr) {
        QMetaObject::invokeMethod(this, &InspectorPanel::startAfresh, Qt::QueuedConnection);
    }
    QScrollArea::changeEvent(event);
}

InspectorPanel::Layout InspectorPanel::wantedLayout() const {
    const World& world = source_->world();
    const Entity entity = world.find(source_->current());
    if (!entity) {
        return {};
    }

    std::vector<CardSubject> cards = cardSubjectsOf(world, entity);
    std::erase_if(cards, [&](const CardSubject& card) {
        return card.type->isList() && !likeItemKeys(world, source_->selection(), card);
    });

    return {.recipe = &world.recipe(entity),
            .recipes = recipesOf(world, source_->selectedEntities()),
            .cards = std::move(cards),
            .isOfOne = source_->selection().size() == 1,
            .isInstance = !prefabOf(source_->authored(world.id(entity))).empty(),
            .isMember = isMemberId(world.id(entity))};
}

void InspectorPanel::refresh() {
    if (asset_ != nullptr && *selected_ == source_->selection() && asset_->refresh()) {
        return;
    }

    leaveAsset();
    if (Layout layout = wantedLayout(); layout != page_.layout || *selected_ != source_->selection()) {
        turnTo(std::move(layout));
        return;
    }

    for (Card* card : page_.cards) {
        card->refresh();
    }
}

void InspectorPanel::showAsset(const std::string& path) {
    leaveAsset();
    page_.widget->hide();
    asset_ = new AssetPage(source_, features_, thumbnails_, path);
    widget()->layout()->addWidget(asset_);
    asset_->show();
}

void InspectorPanel::leaveAsset() {
    if (asset_ != nullptr) {
        AssetPage* page = std::exchange(asset_, nullptr);
        finishTyping(*page);
        page->hide();
        page->setEnabled(false);
        disconnect(&thumbnails_, nullptr, page, nullptr);
        page->deleteLater();
        turnTo(wantedLayout());
    }
}

void InspectorPanel::turnTo(Layout layout) {
    // Qt would hand the focus on to some other panel, which would then get the keys. What was being typed is
    // taken now.
    if (const QWidget* focused = window()->focusWidget(); focused != this && isAncestorOf(focused)) {
        finishTyping(*this);
        setFocus();
        layout = wantedLayout();
    }

    const bool isAlike = layout.recipe == page_.layout.recipe ||
                         (!selected_->empty() && source_->current() == selected_->back());
    const int scrolled = isAlike ? verticalScrollBar()->value() : 0;
    selected_ = source_->sharedSelection();
    if (page_.widget == nullptr || layout != page_.layout || !isReusable(*page_.widget, page_.cards)) {
        shelvePage();
        if (const auto known = std::ranges::find(shelved_, layout, &Page::layout); known != shelved_.end()) {
            page_ = std::move(*known);
            shelved_.erase(known);
        } else {
            page_ = makePage(std::move(layout));
        }
    }

    for (Card* card : page_.cards) {
        card->retarget();
        card->refresh();
    }
    page_.widget->show();
    verticalScrollBar()->setValue(scrolled);
}

void InspectorPanel::startAfresh() {
    leaveAsset();
    if (isAncestorOf(QApplication::focusWidget())) {
        setFocus();
    }

    shelvePage();
    for (const Page& page : std::exchange(shelved_, {})) {
        page.widget->deleteLater();
    }
    turnTo(wantedLayout());
}

void InspectorPanel::shelvePage() {
    constexpr std::size_t kMostShelved = 8;
    Page page = std::exchange(page_, {});
    if (page.widget == nullptr) {
        return;
    }

    // A page is never deleted at once, since it may hold the very button whose click brought us here.
    const bool keeps = isReusable(*page.widget, page.cards);
    page.widget->hide();
    if (keeps) {
        shelved_.push_back(std::move(page));
    } else {
        page.widget->deleteLater();
    }
    if (shelved_.size() > kMostShelved) {
        shelved_.front().widget->deleteLater();
        shelved_.pop_front();
    }
}

InspectorPanel::Page InspectorPanel::makePage(Layout layout) const {
    EntitySource& source = *source_;
    Page page{std::move(layout), new QWidget(widget())};
    widget()->layout()->addWidget(page.widget);
    auto* column = new QVBoxLayout(page.widget);
    column->setContentsMargins(8, 8, 8, 8);
    column->setSpacing(6);

    const Layout& shown = page.layout;
    if (shown.recipe == nullptr) {
        QLabel* hint = theme::label(tr("Select an entity in the hierarchy or the viewport."), "dim");
        hint->setAlignment(Qt::AlignCenter);
        if (!source.isPlaying()) {
            column->addWidget(page.cards.emplace_back(makeSceneCard(source)));
        }
        column->addWidget(hint, 1);
        return page;
    }

    const std::string id = source.current();
    page.cards = {makeHeadCard(source, id), makeProblemsCard(source, id)};
    if (!source.isPlaying() && (shown.isInstance || shown.isMember)) {
        page.cards.push_back(makePrefabCard(source, id));
    }
    page.cards.push_back(makePoliciesCard(source, id));

    for (const ComponentId component : shown.recipe->components) {
        const ComponentType& type = source.world().schema().components[component];
        const auto hasIt = [&](const Recipe* recipe) { return recipe->has(component); };
        if (!shown.isOfOne && !std::ranges::all_of(shown.recipes, hasIt)) {
            continue;
        }

        for (const CardSubject& each : shown.cards) {
            if (each.type == &type) {
                page.cards.push_back(makeComponentCard(source, id, each, features_));
            }
        }
        if (type.isList()) {
            page.cards.push_back(makeAddItemCard(source, id, type));
        }
    }
    if (!shown.recipe->transforms.empty() && shown.isOfOne) {
        page.cards.push_back(makeTransformsCard(source, id));
    }

    for (Card* card : page.cards) {
        column->addWidget(card);
    }
    column->addStretch();
    return page;
}

} // namespace diorama
