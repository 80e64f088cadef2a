#include "editor/project/rewind/test_dialog.h"

#include "editor/model/text.h"
#include "editor/widgets/questions.h"
#include "editor/widgets/theme.h"
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTimer>
#include <QTreeWidget>

namespace diorama {

namespace {

class TestDialog final : public QDialog {
public:
    TestDialog(QWidget& window, const Schema& schema, const Target& target, std::vector<TestName> tests)
        : QDialog(&window), schema_(schema), target_(target), tests_(std::move(tests)) {
        setWindowTitle(tr("Tests"));
        resize(720, 420);

        list_->setObjectName("tests");
        list_->setAccessibleName(tr("Tests"));
        list_->setRootIsDecorated(false);
        list_->setHeaderLabels({tr("Test"), tr("Result")});
        list_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        summary_->setObjectName("tests.summary");

        QDialogButtonBox* buttons = makeDialogButtons(*this, QDialogButtonBox::Close);
        open_ = buttons->addButton(tr("&Open at Its Last Frame"), QDialogButtonBox::AcceptRole);
        open_->setEnabled(false);

        auto* column = new QVBoxLayout(this);
        column->addWidget(list_, 1);
        column->addWidget(details_);
        column->addWidget(summary_);
        column->addWidget(buttons);

        connect(list_, &QTreeWidget::itemDoubleClicked, open_, &QPushButton::click);
        connect(list_, &QTreeWidget::currentItemChanged, this, &TestDialog::showChosen);
        connect(&ticker_, &QTimer::timeout, this, &TestDialog::runNext);
        summary_->setText(tr("Running…"));
        ticker_.start(10);
    }

    const TestResult& chosen() const { return results_.at(list_->currentIndex().row()); }

private:
    void runNext() {
        results_.push_back(runTest(schema_, target_, tests_[results_.size()], GameTest::kUsualFrameLimit));
        const TestResult& result = results_.back();
        auto* row = new QTreeWidgetItem(
            list_, {toQt(fs::path(result.name.file).filename().string() + "  " + result.name.function),
                    result.failure ? tr("Failed in frame %1: %2")
                                         .arg(QString::number(result.frame), toQt(result.failure->message))
                                   : tr("Passed")});
        if (result.failure) {
            row->setIcon(1, theme::icon(Severity::Error));
            if (failures_++ == 0) {
                list_->setCurrentItem(row);
            }
        }

        const bool isDone = results_.size() == tests_.size();
        summary_->setText((isDone ? tr("%1 passed and %2 failed, with the files as they are saved.")
                                  : tr("%1 passed and %2 failed so far…"))
                              .arg(results_.size() - failures_)
                              .arg(failures_));
        if (isDone) {
            ticker_.stop();
        }
    }

    void showChosen() {
        details_->setText(chosen().failure ? toQt(chosen().failure->textWithCallers()).left(1000)
                                           : QString());
        open_->setEnabled(!chosen().name.function.empty());
    }

    const Schema& schema_;
    const Target& target_;
    std::vector<TestName> tests_;
    std::vector<TestResult> results_;
    std::size_t failures_ = 0;

    QTreeWidget* list_ = new QTreeWidget;
    QLabel* details_ = theme::label({});
    QLabel* summary_ = theme::label({}, "dim");
    QPushButton* open_ = nullptr;
    QTimer ticker_;
};

} // namespace

std::optional<TestName> showTestResults(QWidget& window, const Schema& schema, const Target& target,
                                        std::vector<TestName> tests) {
    TestDialog dialog(window, schema, target, std::move(tests));
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.chosen().name) : std::nullopt;
}

} // namespace diorama
