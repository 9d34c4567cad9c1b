// Data Structures assignment 4: AVL insertion.
// After every insert, the heights of the two subtrees of any node
// differ by at most one. Duplicate keys are ignored.
#include <algorithm>
#include <cassert>
#include <iostream>
#include <vector>

struct Node {
    int key;
    int height = 1;
    Node *left = nullptr, *right = nullptr;
    explicit Node(int k) : key(k) {}
};

int depth(const Node *n) { return n ? n->height : 0; }

void refresh(Node *n) {
    n->height = 1 + std::max(depth(n->left), depth(n->right));
}

Node *rotateRight(Node *top) {
    Node *pivot = top->left;
    top->left = pivot->right;
    pivot->right = top;
    refresh(top);
    refresh(pivot);
    return pivot;
}

Node *rotateLeft(Node *top) {
    Node *pivot = top->right;
    top->right = pivot->left;
    pivot->left = top;
    refresh(top);
    refresh(pivot);
    return pivot;
}

Node *insert(Node *root, int key) {
    if (!root) return new Node(key);
    if (key < root->key)
        root->left = insert(root->left, key);
    else if (key > root->key)
        root->right = insert(root->right, key);
    refresh(root);
    int balance = depth(root->left) - depth(root->right);
    if (balance > 1) {
        if (key > root->left->key) root->left = rotateLeft(root->left);
        return rotateRight(root);
    }
    if (balance < -1) {
        if (key < root->right->key) root->right = rotateRight(root->right);
        return rotateLeft(root);
    }
    return root;
}

void inorder(const Node *n, std::vector<int> &out) {
    if (n == nullptr) return;
    inorder(n->left, out);
    out.push_back(n->key);
    inorder(n->right, out);
}

int main() {
    Node *tree = nullptr;
    for (int key : {10, 20, 30, 40, 50, 25})
        tree = insert(tree, key);
    std::vector<int> keys;
    inorder(tree, keys);
    assert(std::is_sorted(keys.begin(), keys.end()));
    std::cout << "root " << tree->key << ", height " << depth(tree) << std::endl;
}
