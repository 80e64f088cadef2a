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
    connect(source_, &EntitySource::redrawNeeded, this, &CurrentSource::redrawNeeded);
    connect(source_, &EntitySource::notice, this, &CurrentSource::notice);
    connect(source_, &EntitySource::usersWanted, this, &CurrentSource::usersWanted);
    connect(source_, &EntitySource::prefabOpeningRequested, this, &CurrentSource::prefabOpeningRequested);
    connect(source_, &EntitySource::applyingRequested, this, &CurrentSource::applyingRequested);
    announceReset();
}

} // namespace diorama
