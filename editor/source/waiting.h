#pragma once

#include <QString>

#include <functional>

namespace diorama {

/// Keeps the window drawn until `isDone`, and after a moment shows a dialog. False if the user cancels there.
bool waitUntil(const QString& label, const std::function<bool()>& isDone);

} // namespace diorama
