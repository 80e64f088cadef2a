#include "editor/widgets/formula.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace diorama {
namespace {

/// Whatever it can't read makes the result NaN.
class Calculator {
public:
    explicit Calculator(std::string_view text) : rest_(text) {}

    double whole() {
        const double value = sum();
        skipSpaces();
        return rest_.empty() ? value : NAN;
    }

private:
    void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

    bool take(char sign) {
        skipSpaces();
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    double sum() {
        for (double value = product();;) {
            if (take('+')) {
                value += product();
            } else if (take('-')) {
                value -= product();
            } else {
                return value;
            }
        }
    }

    double product() {
        for (double value = factor();;) {
            if (take('*')) {
                value *= factor();
            } else if (take('/')) {
                value /= factor();
            } else {
                return value;
            }
        }
    }

    double factor() {
        if (take('-')) {
            return -factor();
        }
        take('+');
        if (take('(')) {
            const double value = sum();
            return take(')') ? value : NAN;
        }

        double number = NAN;
        rest_.remove_prefix(std::from_chars(rest_.data(), rest_.data() + rest_.size(), number).ptr -
                            rest_.data());
        return number;
    }

    std::string_view rest_;
};

/// So that 0.1+0.2 is saved as 0.3.
double withoutRoundingError(double number) {
    std::array<char, 32> digits{};
    const char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 14)
            .ptr;
    std::from_chars(digits.data(), end, number);
    return number;
}

} // namespace

std::optional<Formula> readFormula(std::string_view text) {
    constexpr std::size_t kLongestFormula = 200;

    std::string plain(text.substr(std::min(text.find_first_not_of(' '), text.size())));
    std::ranges::replace(plain, ',', '.');

    const char sign = plain.size() > 1 && plain[1] == '=' ? plain[0] : '=';
    const double value = plain.size() > kLongestFormula
                             ? NAN
                             : Calculator(std::string_view(plain).substr(sign == '=' ? 0 : 2)).whole();
    if (!std::isfinite(value) || std::string_view("=+-*/").find(sign) == std::string_view::npos ||
        (sign == '/' && value == 0)) {
        return std::nullopt;
    }

    return [sign, value](double old) {
        if (sign == '+' || sign == '-') {
            return withoutRoundingError(sign == '+' ? old + value : old - value);
        }
        if (sign == '*' || sign == '/') {
            return withoutRoundingError(sign == '*' ? old * value : old / value);
        }
        return withoutRoundingError(value);
    };
}

} // namespace diorama
