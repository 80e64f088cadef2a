#pragma once

#include "editor/model/document/past_source.h"
#include "editor/project/play_controls.h"

namespace diorama {

/// Has the panels show earlier frames of the game, and pauses it when a field that is watched changes.
class Rewind final : public QObject {
    Q_OBJECT

public:
    Rewind(DocumentHost& host, PlayControls& play);

    /// Null unless a game plays.
    const History* history() const;

    /// The frame that the panels show.
    FrameNumber frame() const;
    bool isInPast() const { return past_ && &*host_.source() == past_.get(); }

    /// Pauses the game. Its last frame is the game itself.
    void show(FrameNumber frame);
    void backToNow();
    void resumeFromHere();

Q_SIGNALS:
    /// It shows another frame.
    void moved();

private:
    struct Watch {
        std::string id;
        Path path;
    };

    void switchTo(UndoableSource& source);
    void forgetPast();
    void watch(const std::string& id, const Path& path);
    void checkWatches();

    DocumentHost& host_;
    PlayControls& play_;
    std::unique_ptr<PastSource> past_;
    std::vector<Watch> watches_;
};

} // namespace diorama
