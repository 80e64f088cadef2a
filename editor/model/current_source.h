#pragma once

#include "editor/model/entity_source.h"
#include "editor/model/throttle.h"

namespace diorama {

/// Whichever EntitySource the panels show now. It relays that one's signals, and a switch is a `reset`.
class CurrentSource final : public QObject {
    Q_OBJECT

public:
    /// Only the first so many problems are given their lines.
    static constexpr std::size_t kMostLocated = 500;

    explicit CurrentSource(EntitySource& source);

    void switchTo(EntitySource& source);

    EntitySource& operator*() const { return *source_; }
    EntitySource* operator->() const { return source_; }

    /// For what the user picks in the viewport or the hierarchy. That becomes the selection, unless an
    /// eyedropper waits.
    void pick(Ids ids);

Q_SIGNALS:
    /// The user has chosen a file in the Assets panel.
    void assetChosen(const std::string& path);
    /// Also if the selection stays as it is.
    void picked();
    void eyedropperToggled(bool isOn);

    /// Meanwhile, nothing else should write the files that it takes.
    void exportingToggled(bool isOn);

    void editingInPlaceRequested(const std::string& instance);
    void edited(const diorama::Edits& edits);
    void reset();
    void selectionChanged();
    void frameBegins();
    void frameEnded();
    void frameWanted(quint32 frame);
    void pauseWanted(const std::string& id, const diorama::Path& changing);
    void redrawNeeded();
    void notice(const QString& message);
    void usersWanted(const diorama::Names& paths, QStringList* users);
    void prefabOpeningRequested(const std::string& path);
    void applyingRequested(const std::vector<diorama::Override>& overrides);

    /// After an edit, a refresh or a reset.
    void changed();

    /// A moment after that, once for a burst of changes.
    void problemsFound(const diorama::Diagnostics& problems);

private:
    void startEyedropper(QObject* owner, const std::function<void(const std::string&)>& take);
    EntitySource* source_ = nullptr;
    QPointer<QObject> eyedropperOwner_;
    std::function<void(const std::string&)> eyedropper_;
    Throttle checking_{60, [this] { Q_EMIT problemsFound(source_->problems(kMostLocated)); }};
};

} // namespace diorama
