# A folder in the place of the output stays where it is.
echo 'int main(void) { return 0; }' > main.c
mkdir folder
echo kept > folder/file
ln -s folder link
for output in folder folder/ link; do
  refuses 'Is a directory' huecc main.c -o $output
  prints kept cat link/file
done
