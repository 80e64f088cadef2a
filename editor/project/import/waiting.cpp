#include "editor/project/import/waiting.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProgressDialog>
#include <QThread>

#include <QLabel>
#include <optional>

namespace diorama {
namespace {

/// A dialog that appears only once a job has taken a moment.
class LateDialog {
public:
    explicit LateDialog(QString label) : label_(std::move(label)) { clock_.start(); }

    /// False once the user has cancelled.
    bool update(int step, int steps) {
        constexpr int kQuietMilliseconds = 400;
        if (clock_.elapsed() <= kQuietMilliseconds) {
            return true;
        }

        if (!dialog_) {
            dialog_.emplace(label_, QProgressDialog::tr("Cancel"), 0, steps, QApplication::activeWindow());
            dialog_->findChild<QLabel*>()->setTextFormat(Qt::PlainText);
            dialog_->setWindowTitle(QProgressDialog::tr("Diorama"));
            dialog_->setWindowModality(Qt::ApplicationModal);
            dialog_->setAutoReset(false);
            dialog_->show();
        }

        // Without the dialog, events could end whatever is waiting.
        dialog_->setMaximum(steps);
        dialog_->setValue(step);
        QApplication::processEvents();
        return !dialog_->wasCanceled();
    }

private:
    QString label_;

    QElapsedTimer clock_;
    std::optional<QProgressDialog> dialog_;
};

struct Cancelled {};

} // namespace

bool waitUntil(const QString& label, const std::function<bool()>& isDone) {
    return waitWithProgress(label, [&](WaitProgress& /*progress*/) { return isDone(); });
}

bool waitWithProgress(const QString& label, const std::function<bool(WaitProgress&)>& isDone) {
    WaitProgress progress;
    for (LateDialog dialog(label); !isDone(progress); QThread::msleep(4)) {
        if (!dialog.update(progress.done, progress.total)) {
            return false;
        }
    }
    return true;
}

bool runCancellably(const QString& label, const std::function<void(const Progress&)>& job) {
    constexpr int kSteps = 100;
    LateDialog dialog(label);

    try {
        job(Progress([&](double share) {
            if (!dialog.update(static_cast<int>(share * kSteps), kSteps)) {
                throw Cancelled();
            }
        }));
        return true;
    } catch (const Cancelled&) {
        return false;
    }
}

} // namespace diorama
