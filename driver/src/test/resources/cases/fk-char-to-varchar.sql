-- title: A cascade from CHAR to VARCHAR carries InnoDB's padding along
-- before
CREATE TABLE p (id INT PRIMARY KEY, k CHAR(4) UNIQUE) COLLATE utf8mb4_general_ci;
CREATE TABLE c (id INT PRIMARY KEY, k VARCHAR(20), FOREIGN KEY (k) REFERENCES p (k) ON UPDATE CASCADE ON DELETE CASCADE) COLLATE utf8mb4_general_ci;
INSERT INTO p VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd'), (5, 'e');
INSERT INTO c SELECT * FROM p;
-- after
UPDATE p SET k = ELT(id, 'x', 'ü', '山山', 'y', NULL);
DELETE FROM p WHERE id = 4;
