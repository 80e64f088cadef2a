#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace diorama {

/// Which of the selected entities a number belongs to.
struct SelectionPlace {
    std::size_t index = 0;
    std::size_t count = 1;
};

/// Gives a number's new value from its old one.
class Formula {
public:
    using Function = std::function<double(double old, SelectionPlace place)>;

    Formula() = default;
    Formula(Function function, bool varies) : function_(std::move(function)), varies_(varies) {}
    explicit Formula(const std::function<double(double old)>& alike)
        : function_([alike](double old, SelectionPlace /*place*/) { return alike(old); }) {}

    double operator()(double old, SelectionPlace place = {}) const { return function_(old, place); }

    /// Whether the place matters.
    bool varies() const { return varies_; }

private:
    Function function_;
    bool varies_ = false;
};

/// Reads "2*3+1", "(1+2)/4", "0,2", or a change such as "+=5", "-=1", "*=2" or "/=2".
/// R(a,b) is a random number for each entity, and L(a,b) runs evenly from the first to the last.
/// Nothing if that is not what the text is, or its value is not finite.
std::optional<Formula> readFormula(std::string_view text);

} // namespace diorama
