#pragma once

#include "editor/model/entity_source.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;
class QToolButton;

namespace diorama {

/// Plays and scrubs a field that is a time, in the viewport only. The scene stays as it is.
class TimeScrubber final : public QWidget {
    Q_OBJECT

public:
    TimeScrubber(EntitySource& source, std::string id, const ComponentType& type, const Field& time);

    void refresh();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    float duration() const;
    void showAt(float seconds);
    void setPlaying(bool playing);
    void end();

    /// The source may end before a page of the inspector that is waiting to be deleted.
    QPointer<EntitySource> source_;
    const std::string id_;
    const std::string component_;
    const Field time_;
    const Field subject_;

    QComboBox* choices_;
    QToolButton* play_;
    QToolButton* stop_;
    QSlider* slider_;
    QLabel* readout_;

    /// Nothing while the scene's own values show.
    std::optional<float> seconds_;
    QTimer ticker_;
    QElapsedTimer clock_;
};

} // namespace diorama
