#pragma once

#include "editor/panels/timeline/posing.h"
#include "editor/panels/timeline/timeline_view.h"

#include <QElapsedTimer>
#include <QTimer>

class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;

namespace diorama {

/// Edits the timeline that was selected last, and previews and records it. It keeps that one while other
/// entities are selected, since those are what gets recorded.
class TimelinePanel final : public QWidget {
    Q_OBJECT

public:
    explicit TimelinePanel(CurrentSource& source);
    ~TimelinePanel() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* makeBar();
    void connectKeyControls();
    Entity owner() const;

    void followSelection();
    void followEdits(const Edits& edits);
    void refresh();

    void scrub(float seconds);
    void tick();
    void setRecording(bool records);
    void leave();

    void fillTrackMenu(QMenu& menu);
    void addKey(std::size_t row, float seconds);
    void changeKey(const char* member, const Value& value);
    void deleteSelection();

    CurrentSource& source_;
    std::string id_;
    float time_ = 0;
    Posing posing_;
    QPointer<EntitySource> recorded_;
    QTimer ticker_;
    QElapsedTimer clock_;

    TimelineView* view_;
    QWidget* bar_;
    QToolButton* play_;
    QToolButton* stop_;
    QToolButton* record_;
    QToolButton* curves_;
    QLabel* status_;
    QLineEdit* value_;
    QComboBox* ease_;
};

} // namespace diorama
