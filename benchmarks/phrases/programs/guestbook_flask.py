from flask import Flask, request, jsonify, abort
import time

app = Flask(__name__)
entries = []
MAX_LEN = 140


def clean(text):
    return text.strip().replace("<", "&lt;")


@app.route("/entries")
def list_entries():
    page = int(request.args.get("page", 1))
    start = (page - 1) * 10
    return jsonify(entries[start:start + 10])


@app.route("/entries", methods=["POST"])
def add_entry():
    data = request.get_json()
    name = clean(data.get("name", "anonymous"))
    message = clean(data.get("message", ""))
    if not message or len(message) > MAX_LEN:
        abort(400)
    entry = {"name": name, "message": message, "at": time.time()}
    entries.insert(0, entry)
    return jsonify(entry), 201


@app.route("/entries/<int:index>", methods=["DELETE"])
def remove_entry(index):
    if index > len(entries):
        abort(404)
    del entries[index]
    return "", 204


if __name__ == "__main__":
    app.run(port=5000, debug=True)
