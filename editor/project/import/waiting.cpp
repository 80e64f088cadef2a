#include "editor/project/import/waiting.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProgressDialog>
#include <QThread>

#include <QLabel>
#include <future>
#include <optional>

namespace diorama {
namespace {

/// A dialog that appears only once a job has taken a moment.
class LateDialog {
public:
    /// Without a button, it leaves the user's input waiting.
    explicit LateDialog(QString label, QString button = QProgressDialog::tr("Cancel"))
        : label_(std::move(label)), button_(std::move(button)) {
        clock_.start();
    }

    /// False once the user has cancelled.
    bool update(int step, int steps) {
        constexpr int kQuietMilliseconds = 400;
        if (clock_.elapsed() <= kQuietMilliseconds) {
            return true;
        }

        if (!dialog_) {
            dialog_.emplace(label_, button_, 0, steps, QApplication::activeWindow());
            dialog_->findChild<QLabel*>()->setTextFormat(Qt::PlainText);
            dialog_->setWindowTitle(QProgressDialog::tr("Diorama"));
            dialog_->setWindowModality(Qt::ApplicationModal);
            dialog_->setAutoReset(false);
            dialog_->show();
        }

        // Without the dialog, events could end whatever is waiting.
        dialog_->setMaximum(steps);
        if (button_.isNull()) {
            QApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
            return true;
        }

        dialog_->setValue(step);
        QApplication::processEvents();
        return !dialog_->wasCanceled();
    }

private:
    QString label_;
    QString button_;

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

void runOnWorker(const QString& label, const std::function<void()>& job) {
    std::future<void> done = std::async(std::launch::async, job);
    LateDialog dialog(label, QString());
    while (done.wait_for(std::chrono::milliseconds(30)) != std::future_status::ready) {
        dialog.update(0, 0);
    }
    done.get();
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
