"""Maps, heatmaps, trees and plots, as plain data for templates and scripts."""
