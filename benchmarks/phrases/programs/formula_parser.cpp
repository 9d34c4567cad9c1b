#include <cctype>
#include <map>
#include <stdexcept>
#include <string>
using namespace std;

struct Parser {
    string src;
    size_t pos = 0;
    map<char, double> vars;

    Parser(const string& text) : src(text) {}

    char peek() {
        while (pos < src.size() && isspace(src[pos])) pos++;
        return pos < src.size() ? src[pos] : '\0';
    }

    double factor() {
        char c = peek();
        switch (c) {
        case '-':
            pos++;
            return -factor();
        case '(': {
            pos++;
            double inner = sum();
            if (peek() != ')') throw runtime_error("missing )");
            pos++;
            return inner;
        }
        default:
            break;
        }
        if (isalpha(c)) return vars.at(src[pos++]);
        size_t used = 0;
        double number = stod(src.substr(pos), &used);
        pos += used;
        return number;
    }

    double product() {
        double left = factor();
        while (peek() == '*' || peek() == '/') {
            char op = src[pos++];
            double right = factor();
            if (op == '/' && right == 0.0)
                throw domain_error("division by zero");
            left = op == '*' ? left * right : left / right;
        }
        return left;
    }

    double sum() {
        double left = product();
        while (peek() == '+' || peek() == '-') {
            if (src[pos++] == '+') left += product();
            else left -= product();
        }
        return left;
    }
};
