#pragma once

#include "editor/model/throttle.h"
#include "engine/schema/diagnostic.h"

#include <QWidget>
#include <deque>

class QTreeWidget;

namespace diorama {

/// What scripts print, and what goes wrong while they run. A click on a line opens its file.
class ConsolePanel final : public QWidget {
    Q_OBJECT

public:
    ConsolePanel();

    /// `frameNow` gives the frame of the game that a line comes from, if it comes from one.
    void countFramesWith(std::function<std::optional<quint32>()> frameNow) {
        frameNow_ = std::move(frameNow);
    }

    void print(const QString& text, const Diagnostic& place);
    void report(const Diagnostic& diagnostic);
    void clear();
    bool isEmpty() const { return repeats_ == 0; }
    bool showsAll() const { return waiting_.empty(); }

Q_SIGNALS:
    void frameChosen(quint32 frame);

private:
    struct Line {
        QString text;
        QString file;
        int line = 0;
        std::optional<Severity> severity;
        std::vector<StackFrame> callers;

        bool operator==(const Line&) const = default;
    };

    struct Waiting {
        Line line;
        int count = 1;
        std::optional<quint32> frame;
    };

    void add(Line line);
    void showWaiting();

    QTreeWidget* list_;
    std::function<std::optional<quint32>()> frameNow_;
    /// Lines are shown in batches, so that a script which floods the console does not freeze the window.
    std::deque<Waiting> waiting_;
    Throttle showing_{50, [this] { showWaiting(); }};
    Line last_;
    int repeats_ = 0;
    int errors_ = 0;
};

} // namespace diorama
