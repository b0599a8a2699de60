// Calls, objects, arrays, strings, regular expressions and JSON.
var seed = Number(scriptArgs[1] || 1);
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

function Node(key) { this.key = key; this.left = this.right = null; }
Node.prototype.insert = function (key) {
  var side = key < this.key ? "left" : "right";
  if (this[side]) this[side].insert(key); else this[side] = new Node(key);
};
Node.prototype.height = function () {
  return 1 + Math.max(this.left ? this.left.height() : 0, this.right ? this.right.height() : 0);
};

function tree(count) {
  var root = new Node(5000);
  for (var i = 0; i < count; i++) root.insert(random(10000));
  return root.height() + JSON.parse(JSON.stringify(root)).left.key;
}

function words(count) {
  var list = [];
  for (var i = 0; i < count; i++) list.push(random(50000).toString(36));
  return list.sort().join(" ").replace(/([a-f])\d+/g, "$1").split(" ").filter(function (word) {
    return word.length > 2;
  }).length;
}

function integrate(steps) {
  var sum = 0;
  for (var i = 0; i < steps; i++) sum += 4 / (1 + (i / steps) * (i / steps)) + (i & 3);
  return Math.floor(sum);
}

var total = 0;
for (var round = Number(scriptArgs[0]); round > 0; round--)
  total = (total * 31 + fibonacci(18) + tree(400) + words(300) + integrate(10000)) % 1000000007;
print(total);
