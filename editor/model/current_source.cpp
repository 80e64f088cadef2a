#include "editor/model/current_source.h"

namespace diorama {

CurrentSource::CurrentSource(EntitySource& source) {
    connect(this, &CurrentSource::changed, this, [this] { checking_.request(); });
    switchTo(source);
}

void CurrentSource::switchTo(EntitySource& source) {
    if (source_ != nullptr) {
        source_->disconnect(this);
    }
    if (std::exchange(eyedropper_, {})) {
        Q_EMIT eyedropperToggled(false);
    }
    source_ = &source;

    const auto announceReset = [this] {
        Q_EMIT reset();
        Q_EMIT selectionChanged();
        Q_EMIT changed();
    };

    connect(source_, &EntitySource::edited, this, &CurrentSource::edited);
    connect(source_, &EntitySource::edited, this, &CurrentSource::changed);
    connect(source_, &EntitySource::refreshed, this, &CurrentSource::changed);
    connect(source_, &EntitySource::reset, this, announceReset);
    connect(source_, &EntitySource::selectionChanged, this, &CurrentSource::selectionChanged);
    connect(source_, &EntitySource::frameBegins, this, &CurrentSource::frameBegins);
    connect(source_, &EntitySource::frameEnded, this, &CurrentSource::frameEnded);
    connect(source_, &EntitySource::frameWanted, this, &CurrentSource::frameWanted);
    connect(source_, &EntitySource::pauseWanted, this, &CurrentSource::pauseWanted);
    connect(source_, &EntitySource::redrawNeeded, this, &CurrentSource::redrawNeeded);
    connect(source_, &EntitySource::notice, this, &CurrentSource::notice);
    connect(source_, &EntitySource::usersWanted, this, &CurrentSource::usersWanted);
    connect(source_, &EntitySource::prefabOpeningRequested, this, &CurrentSource::prefabOpeningRequested);
    connect(source_, &EntitySource::applyingRequested, this, &CurrentSource::applyingRequested);
    connect(source_, &EntitySource::editingInPlaceRequested, this, &CurrentSource::editingInPlaceRequested);
    connect(source_, &EntitySource::eyedropperRequested, this, &CurrentSource::startEyedropper);
    announceReset();
}

void CurrentSource::pick(Ids ids) {
    const auto take = std::exchange(eyedropper_, {});
    if (!take) {
        source_->select(std::move(ids));
        Q_EMIT picked();
        return;
    }

    Q_EMIT eyedropperToggled(false);
    if (eyedropperOwner_ && !ids.empty() && source_->world().find(ids.back())) {
        take(ids.back());
    }

    // Whatever showed the pick as selected has to show the selection again.
    QMetaObject::invokeMethod(this, &CurrentSource::selectionChanged, Qt::QueuedConnection);
}

void CurrentSource::startEyedropper(QObject* owner, const std::function<void(const std::string&)>& take) {
    eyedropperOwner_ = owner;
    eyedropper_ = take;
    Q_EMIT eyedropperToggled(true);
}

} // namespace diorama
