printf '/* </script><!-- <b> @RECORDING@ \xff */ const char *f(void) { return "</SCRIPT>"; }\n' > '<i>.c'
huecc --explore=recording.json '<i>.c'

if ! huecc --explore=page.html '<i>.c' 2> /dev/null; then
  # This is a build without Node.
  refuses "built without the explorer's page" huecc --explore=page.html '<i>.c'
  exit
fi
python3 -c 'import json, re
page = open("page.html", encoding="utf-8").read()
embedded = re.search("<script id=\"recording\"[^>]*>([^<]*)</script>", page)[1]
assert json.loads(embedded) == json.load(open("recording.json", encoding="utf-8"))
assert "</script><!--" in json.loads(embedded)["files"][0]["text"]'
refuses 'would overwrite the input' huecc --explore='<i>.c' '<i>.c'
