#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/model/current_source.h"
#include "editor/panels/inspector/cards.h"

#include <QScrollArea>
#include <deque>

namespace diorama {

class AssetPage;
class Card;

/// Shows the current entity as cards, which are all generated from the Schema.
class InspectorPanel final : public QScrollArea {
    Q_OBJECT

public:
    InspectorPanel(CurrentSource& source, const EditorFeature& features, Thumbnails& thumbnails);

protected:
    void changeEvent(QEvent* event) override;

private:
    /// What decides which cards there are.
    struct Layout {
        const Recipe* recipe = nullptr;
        std::vector<const Recipe*> recipes;
        std::vector<CardSubject> cards;
        bool isOfOne = false;
        bool isInstance = false;
        bool isMember = false;

        bool operator==(const Layout&) const = default;
    };

    struct Page {
        Layout layout;
        QWidget* widget = nullptr;
        std::vector<Card*> cards;
    };

    Layout wantedLayout() const;
    void refresh();
    void turnTo(Layout layout);
    void startAfresh();

    /// In place of the entities, until one is picked.
    void showAsset(const std::string& path);
    void leaveAsset();
    void shelvePage();
    Page makePage(Layout layout) const;

    CurrentSource& source_;
    const EditorFeature& features_;
    Thumbnails& thumbnails_;
    AssetPage* asset_ = nullptr;
    std::shared_ptr<const Ids> selected_ = std::make_shared<const Ids>();
    Page page_;

    /// Those that were shown lately, oldest first. Making the widgets takes longer than a frame.
    std::deque<Page> shelved_;
};

} // namespace diorama
