#pragma once

#include <QFrame>
#include <QIcon>

#include <functional>

class QLineEdit;
class QListWidget;

namespace diorama {

/// A search stops here; more words narrow it down.
inline constexpr std::size_t kMostChoices = 200;

struct Choice {
    std::string key;
    QString title;
    QString detail;
    QIcon icon;
    /// If not, `detail` says why.
    bool allowed = true;

    /// In place of the icon. It is asked only when its row shows, and may be null until it is ready.
    std::function<QIcon()> picture;
};

/// A pop-up list to search and pick from. It deletes itself when it closes.
class Chooser final : public QFrame {
    Q_OBJECT

public:
    using Search = std::function<std::vector<Choice>(const QString& words)>;

    enum class Place : bool { BelowAnchor, TopOfWindow };

    /// Opens it at once. It must not be moved afterwards, which Wayland would ignore.
    Chooser(QWidget* anchor, const QString& placeholder, Search search, Place place = Place::BelowAnchor);

    /// For when pictures have become ready.
    void redraw();

Q_SIGNALS:
    void chosen(const std::string& key);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fill(const QString& words);
    void choose(int row);

    Search search_;
    std::vector<Choice> choices_;
    QLineEdit* words_;
    QListWidget* list_;
};

} // namespace diorama
