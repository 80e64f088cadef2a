#include "editor/source/waiting.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProgressDialog>
#include <QThread>

#include <optional>

namespace diorama {
namespace {

/// A dialog that appears only once a job has taken a moment.
class LateDialog {
public:
    LateDialog(QString label, int steps) : label_(std::move(label)), steps_(steps) { clock_.start(); }

    /// False once the user has cancelled.
    bool update(int step) {
        constexpr int kQuietMilliseconds = 400;
        if (clock_.elapsed() <= kQuietMilliseconds) {
            return true;
        }

        if (!dialog_) {
            dialog_.emplace(label_, QProgressDialog::tr("Cancel"), 0, steps_, QApplication::activeWindow());
            dialog_->setWindowTitle(QProgressDialog::tr("Diorama"));
            dialog_->setWindowModality(Qt::ApplicationModal);
            dialog_->setAutoReset(false);
            dialog_->show();
        }

        // Without the dialog, events could end whatever is waiting.
        dialog_->setValue(step);
        QApplication::processEvents();
        return !dialog_->wasCanceled();
    }

private:
    QString label_;
    int steps_;
    QElapsedTimer clock_;
    std::optional<QProgressDialog> dialog_;
};

struct Cancelled {};

} // namespace

bool waitUntil(const QString& label, const std::function<bool()>& isDone) {
    for (LateDialog dialog(label, 0); !isDone(); QThread::msleep(4)) {
        if (!dialog.update(0)) {
            return false;
        }
    }
    return true;
}

bool runCancellably(const QString& label, const std::function<void(const Progress&)>& job) {
    constexpr int kSteps = 100;
    LateDialog dialog(label, kSteps);

    try {
        job(Progress([&](double share) {
            if (!dialog.update(static_cast<int>(share * kSteps))) {
                throw Cancelled();
            }
        }));
        return true;
    } catch (const Cancelled&) {
        return false;
    }
}

} // namespace diorama
