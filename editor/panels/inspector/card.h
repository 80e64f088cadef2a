#pragma once

#include "editor/model/entity_source.h"

#include <QFrame>

class QBoxLayout;
class QToolButton;

namespace diorama {

/// One box of the inspector, about the selected entities. It serves any that have the same policies.
class Card : public QFrame {
    Q_OBJECT

public:
    /// Shows the present values.
    virtual void refresh() = 0;

    /// Turns to the present selection, which must call for the same card.
    virtual void retarget();

    /// False if it holds on to something about its entity.
    virtual bool canRetarget() const { return true; }

protected:
    Card(EntitySource& source, std::string id);

    const World& world() const { return source_.world(); }
    Entity entity() const { return world().find(id_); }

    /// All that were selected when it last turned to the selection.
    const Ids& ids() const { return *selection_; }

    /// Those of them whose values it compares.
    virtual const Ids& compared() const { return ids(); }

    /// Starts a row at the bottom.
    QBoxLayout* addRow();
    QBoxLayout* column() const;

    /// Puts all rows that follow into a part which a button at the start of `head` folds away. The user's
    /// choice is kept under `name`, for all cards of that name.
    void beginFoldingPart(QBoxLayout& head, const QString& name, bool startsFolded = false);

    /// Unfolds it, whatever the user has chosen, for as long as there is something to see.
    void holdOpen(bool holds);

    /// Where one of the entities has what the current one has at a path.
    virtual Path pathIn(const std::string& /*id*/, const Path& path) const { return path; }

    /// Whether the value at a path has that origin in any of them.
    bool anyHas(const Path& path, Origin origin) const;

    /// Gives a widget the look of an override, or else its usual role.
    void markOverride(QWidget& widget, const Path& path, const char* usualRole = "") const;

    /// What `flagOf` says of all of them, or nothing if they differ.
    std::optional<bool> commonFlag(const std::function<bool(Entity)>& flagOf) const;

    EntitySource& source_;
    /// The current one of those that are selected.
    std::string id_;

private:
    void showFolding();

    std::shared_ptr<const Ids> selection_ = source_.sharedSelection();
    QWidget* foldingPart_ = nullptr;
    QToolButton* foldButton_ = nullptr;
    QString foldSetting_;
    bool startsFolded_ = false;
    bool isHeldOpen_ = false;
};

} // namespace diorama
