-- title: Cascades of text with trailing spaces, under both kinds of padding
-- not on MARIADB: its default collation pads with spaces
-- before
CREATE TABLE p (a CHAR(3) UNIQUE, b VARCHAR(5) COLLATE utf8mb4_bin UNIQUE, c VARCHAR(5) UNIQUE);
CREATE TABLE c (id INT PRIMARY KEY, a CHAR(3), b VARCHAR(9) COLLATE utf8mb4_bin, c VARCHAR(9), FOREIGN KEY (a) REFERENCES p (a) ON UPDATE CASCADE, FOREIGN KEY (b) REFERENCES p (b) ON UPDATE CASCADE, FOREIGN KEY (c) REFERENCES p (c) ON UPDATE CASCADE);
INSERT INTO p VALUES ('a', 'b', 'c '), ('e', 'f', 'c');
INSERT INTO c VALUES (1, 'Á', 'b', 'C '), (2, 'e', 'f', 'c');
-- after
UPDATE p SET a = 'é1', b = 'x  ', c = 'y ' WHERE a = 'a';
