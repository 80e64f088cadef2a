#pragma once

#include "assets/files.h"
#include "editor/model/file_operation.h"
#include "editor/model/marks.h"
#include "editor/model/text.h"
#include "engine/scene/overrides.h"
#include "engine/spatial/transform.h"
#include "engine/world/world.h"
#include "serialization/changed_ids.h"

#include <QObject>
#include <QPointer>

namespace diorama {

using Ids = std::vector<std::string>;
using EntityTaker = std::function<void(const std::string& id)>;

/// Changes that carry the same gesture, such as the moves of one drag, are undone as one.
enum class Gesture : quint64 { None };

enum class Origin : unsigned char {
    Default,
    Set,

    /// These two are only for the members of an instance.
    FromPrefab,
    Overridden
};

struct SourcedValue {
    /// Null for an optional field that is left out.
    Value value;
    Origin origin = Origin::Default;
};

/// One thing that the user did.
struct Change {
    /// As in "Undo Delete Crate".
    QString label;
    Edits edits;
    Gesture gesture = Gesture::None;
    /// What to select afterwards, if that changes.
    std::optional<Ids> selection;

    /// False for edits that come from a file, which are taken as they are, even with wrong values.
    bool isChecked = true;

    /// What has been done to the project's files already, in order, and is undone with the edits.
    std::vector<std::shared_ptr<FileOperation>> fileOperations;

    /// What the scenes that place this one have to follow, once it is saved.
    IdChange idChange;
};

class EntitySource;
class Inquiry;

/// The scene that a prefab is edited within, and the instance there that it stands in for.
struct Backdrop {
    QPointer<EntitySource> level;
    std::string instance;
};

/// All that a panel knows: some entities, a selection, and a way to ask for changes.
class EntitySource : public QObject {
    Q_OBJECT

public:
    EntitySource();

    /// Whether its World runs.
    virtual bool isPlaying() const { return false; }
    /// Whether it shows an earlier frame of a game, and so cannot be changed.
    virtual bool isPast() const { return false; }

    /// For a game: what had happened by the frame that it shows.
    virtual std::optional<Inquiry> inquiry() const;

    /// The entity tree, and the state of each component.
    virtual const World& world() const = 0;

    /// What was written for an entity. Its id is empty if there is none.
    virtual SceneEntity authored(std::string_view id) const = 0;

    /// What was written at the top of the scene under a key.
    virtual Value sceneValue(std::string_view /*key*/) const { return {}; }

    /// Errors first. Only the first `located` are given their lines, which takes time.
    virtual Diagnostics problems(std::size_t located) const = 0;
    virtual Diagnostics problemsOf(std::string_view id) const = 0;

    /// All or nothing. A refusal is announced through `notice` too.
    virtual Result<void> submit(Change change) = 0;

    /// All that is submitted between these two is one undo step, which is taken back unless it is kept.
    /// Within a group, another counts for nothing.
    virtual void beginGroup(const QString& /*label*/) {}
    virtual void endGroup(bool /*keeps*/) {}

    /// Shows edits without recording them, until the next preview or submit. An empty list only ends a
    /// preview.
    virtual void preview(const Edits& edits) = 0;
    /// Shows values of one entity in the World alone, where nothing can save or copy them. With none, it ends
    /// that. A field's name may be a dotted path. Without a component, the field is `active`. It does
    /// nothing while playing.
    virtual void audition(const std::string& /*id*/, const std::string& /*component*/,
                          const std::vector<Member>& /*fields*/) {}

    /// The same for the transforms of many entities, for which a preview would be too slow. It ends as a
    /// preview does. False, and it does nothing, if this source cannot.
    virtual bool auditionTransforms(std::span<const std::pair<Entity, Transform>> /*transforms*/) {
        return false;
    }

    virtual std::string newId() = 0;

    /// The path by which entities can refer to a file, after copying it into the project if need be.
    /// That is an undo step, which later changes of the same gesture join.
    virtual Result<std::string> adoptFile(const fs::path& file, const AssetKind& kind, Gesture gesture) = 0;

    /// A value with its origin. A field that isn't set gives its default.
    SourcedValue valueAt(std::string_view id, const Path& path) const;

    /// Gets each Change that is submitted, and may make another of it, until it is replaced. A timeline
    /// records with it.
    void setRewriter(std::function<void(Change&)> rewriter) { rewriter_ = std::move(rewriter); }

    Gesture beginGesture() { return Gesture{++gestures_}; }

    const Marks& marks() const { return marks_; }
    void setMarks(Marks marks) {
        marks_ = std::move(marks);
        Q_EMIT refreshed();
    }

    void noteExpanded(const std::string& id, bool expanded) {
        marks_.expanded.set(id, expanded);
        marks_.collapsed.set(id, !expanded);
    }

    const Backdrop& backdrop() const { return backdrop_; }
    void setBackdrop(Backdrop backdrop) {
        backdrop_ = std::move(backdrop);
        Q_EMIT refreshed();
    }

    /// By the id of each copy that Duplicate made last, that of its original.
    IdMap<std::string>& lastCopies() { return lastCopies_; }

    const Ids& selection() const { return selection_; }

    /// A copy that never changes, and that all who keep one share.
    const std::shared_ptr<const Ids>& sharedSelection() const;

    /// In the same order. It lasts until the selection or the World changes.
    std::span<const Entity> selectedEntities() const;

    /// The entity that was selected last, or empty.
    std::string current() const { return selection_.empty() ? std::string() : selection_.back(); }

    /// Ids that don't exist are left out.
    void select(Ids ids);

Q_SIGNALS:
    /// After all of them are applied.
    void edited(const diorama::Edits& edits);

    /// Values, assets or problems may have changed, though not through an edit.
    void refreshed();

    /// The editor itself has changed files of the project.
    void filesChanged();

    /// Only the picture has changed.
    void redrawNeeded();

    /// Everything is new, the World too.
    void reset();

    void selectionChanged();
    /// Around each frame of a World that runs.
    void frameBegins();
    void frameEnded();

    /// These two are for whoever can rewind and pause the game.
    void frameWanted(quint32 frame);
    void pauseWanted(const std::string& id, const diorama::Path& changing);

    /// The next entity that the user picks is to go to `take`, if `owner` is still there, and not to be
    /// selected.
    void eyedropperRequested(QObject* owner, const diorama::EntityTaker& take);

    /// Whoever holds the open scenes adds to `users` those that refer to any of the files.
    void usersWanted(const diorama::Names& paths, QStringList* users);

    /// These three are for whoever holds the prefab's file.
    void editingInPlaceRequested(const std::string& instance);
    void prefabOpeningRequested(const std::string& path);
    void applyingRequested(const std::vector<diorama::Override>& overrides);

    /// Something that the user should be told, but need not answer.
    void notice(const QString& message);

protected:
    void rewrite(Change& change) const {
        if (rewriter_) {
            rewriter_(change);
        }
    }

private:
    std::function<void(Change&)> rewriter_;
    Marks marks_;
    Backdrop backdrop_;
    IdMap<std::string> lastCopies_;
    Ids selection_;
    mutable std::shared_ptr<const Ids> sharedSelection_;
    mutable std::vector<Entity> selectedEntities_;
    mutable bool mayHaveOtherEntities_ = false;
    std::uint64_t gestures_ = 0;
};

} // namespace diorama
