// The usual solution again. It needs a judge's stack: the JVM's own is too small.
import java.io.*;

public class Main {
    static class Node {
        Node[] children = new Node[26];
    }

    static boolean canForce(Node node, boolean whenStuck) {
        boolean stuck = true, found = false;
        for (Node child : node.children) {
            if (child == null) continue;
            stuck = false;
            found |= !canForce(child, whenStuck);
        }
        return stuck ? whenStuck : found;
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String[] header = input.readLine().split(" ");
        int words = Integer.parseInt(header[0]), rounds = Integer.parseInt(header[1]);
        Node root = new Node();
        while (words-- > 0) {
            Node node = root;
            for (char letter : input.readLine().toCharArray()) {
                if (node.children[letter - 'a'] == null) node.children[letter - 'a'] = new Node();
                node = node.children[letter - 'a'];
            }
        }
        boolean canWin = canForce(root, false), canLose = canForce(root, true);
        System.out.println(canWin && (canLose || rounds % 2 == 1) ? "First" : "Second");
    }
}
