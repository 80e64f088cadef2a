#pragma once

#include "editor/viewport/orbit_camera.h"

#include <QElapsedTimer>
#include <QTimer>
#include <set>

class QKeyEvent;

namespace diorama {

/// Moves the camera while the right mouse button is held, by the keys in the places of WASD, Q and E.
class Flight final : public QObject {
    Q_OBJECT

public:
    explicit Flight(OrbitCamera& camera);

    void setOn(bool on);
    bool isOn() const { return on_; }
    void takeKey(const QKeyEvent& event);

Q_SIGNALS:
    void moved();

private:
    void advance();

    OrbitCamera& camera_;
    bool on_ = false;
    bool fast_ = false;
    std::set<char> held_;
    QTimer ticker_;
    QElapsedTimer clock_;
};

} // namespace diorama
