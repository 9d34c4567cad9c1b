#include <iostream>
#include <stdexcept>
#include <utility>

template <typename T>
class RingQueue {
public:
    explicit RingQueue(size_t capacity = 8)
        : data_(new T[capacity]), capacity_(capacity), head_(0), size_(0) {}

    ~RingQueue() { delete[] data_; }
    RingQueue(const RingQueue&) = delete;

    bool empty() const { return size_ == 0; }

    void push(const T& item) {
        if (size_ == capacity_)
            grow();
        data_[(head_ + size_) % capacity_] = item;
        ++size_;
    }

    T pop() {
        if (empty())
            throw std::underflow_error("queue is empty");
        T item = std::move(data_[head_]);
        head_ = (head_ + 1) % capacity_;
        --size_;
        return item;
    }

    T& operator[](size_t i) { return data_[(head_ + i) % capacity_]; }

private:
    // Doubling keeps push cheap on average.
    void grow() {
        T* bigger = new T[capacity_ * 2];
        for (size_t i = 0; i < size_; ++i)
            bigger[i] = std::move((*this)[i]);
        delete[] data_;
        data_ = bigger;
        capacity_ *= 2;
        head_ = 0;
    }

    T* data_;
    size_t capacity_;
    size_t head_;
    size_t size_;
};

int main() {
    RingQueue<int> q(4);
    for (int n : {3, 1, 4, 1, 5})
        q.push(n * n);
    while (!q.empty())
        std::cout << q.pop() << '\n';
    return 0;
}
