#pragma once

#include "editor/inspector/cards.h"
#include "editor/source/current_source.h"

#include <QScrollArea>

namespace diorama {

class Card;

/// Shows the current entity as cards, which are all generated from the Schema.
class InspectorPanel final : public QScrollArea {
    Q_OBJECT

public:
    explicit InspectorPanel(CurrentSource& source);

protected:
    void changeEvent(QEvent* event) override;

private:
    /// What decides which cards there are.
    struct Subject {
        std::string id;
        const Recipe* recipe = nullptr;
        Ids selected;
        std::vector<const Recipe*> recipes;
        std::vector<CardSubject> cards;
        bool isInstance = false;

        bool operator==(const Subject&) const = default;
    };

    Subject subject() const;
    void refresh();
    void rebuild();

    CurrentSource& source_;
    Subject shown_;
    std::vector<Card*> cards_;
};

} // namespace diorama
