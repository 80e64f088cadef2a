#pragma once

#include "engine/scene/progress.h"

#include <QString>

#include <functional>

namespace diorama {

/// Keeps the window drawn until `isDone`, and after a moment shows a dialog. False if the user cancels there.
bool waitUntil(const QString& label, const std::function<bool()>& isDone);

struct WaitProgress {
    int done = 0;

    /// 0 while it is not known.
    int total = 0;
};

/// The same, where `isDone` also says how far it has come.
bool waitWithProgress(const QString& label, const std::function<bool(WaitProgress&)>& isDone);

/// Runs a job that cannot be cancelled on another thread. The window stays drawn, and input waits until it is
/// done.
void runOnWorker(const QString& label, const std::function<void()>& job);

/// Runs a job that tells its progress, and after a moment shows that in a dialog. False if the user cancels
/// there.
bool runCancellably(const QString& label, const std::function<void(const Progress&)>& job);

} // namespace diorama
