"""Scored trees and cognate sets: the parts of a family's page, its sub-pages, and the finding."""
