#include "editor/source/waiting.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProgressDialog>
#include <QThread>

namespace diorama {

bool waitUntil(const QString& label, const std::function<bool()>& isDone) {
    constexpr int kQuietMilliseconds = 400;

    QProgressDialog dialog(label, QProgressDialog::tr("Cancel"), 0, 0, QApplication::activeWindow());
    dialog.setWindowTitle(QProgressDialog::tr("Diorama"));
    dialog.setWindowModality(Qt::ApplicationModal);

    QElapsedTimer clock;
    for (clock.start(); !isDone(); QThread::msleep(4)) {
        if (dialog.wasCanceled()) {
            return false;
        }

        // Without the dialog, events could end whatever is waiting.
        if (clock.elapsed() > kQuietMilliseconds) {
            dialog.show();
            QApplication::processEvents();
        }
    }
    return true;
}

} // namespace diorama
